/* Walks shell text, and gathers the effects of its commands. */
#include "effects/analysis.h"
#include "os/pool.h"

#include "base/memory.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/repository.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 256, MOST_BYTES = 512 << 10, MOST_NAMES = 20000, MOST_FOLDERS_TRIED = 8 };

void effects_append(struct effects *effects, struct effect effect) {
  struct effect_list *list = &effects->list;
  list->items = memory_extend(list->items, list->count, sizeof *list->items);
  list->items[list->count++] = effect;
}

static void *allocate(void *context, size_t size) {
  (void)context;
  return pool_resize(NULL, 0, size);
}

static void examine(struct walker *walker, struct shell_command *command) {
  struct examination examination = {walker->request->context, walker, walker->arena, command};
  examination.notes = shell_allocate(walker->arena, command->words.count * sizeof *examination.notes);
  for (size_t i = 1; i < command->words.count; i++)
    examination.notes[i].after_dashes =
        examination.notes[i - 1].after_dashes || text_is(command->words.items[i - 1].text, "--");
  command->findings = SHELL_NEW(walker->arena, struct shell_findings);
  examine_command(&examination);
}

static struct text temporary_folder(void) {
  const char *folder = getenv("TMPDIR");
  return text_of(folder && folder[0] == '/' ? folder : NULL);
}

/* Looking for the work tree takes several calls to the system, so it waits for text that asks git for it. */
static struct text work_tree_for(struct text text, const char *folder, const struct effects_source *source) {
  struct repository repository;
  if (!source->sees_disk || !text_contains(text, "--show-toplevel")) return TEXT("");
  return repository_find(folder, &repository) ? text_of(repository.root) : TEXT("");
}

static const struct shell_script *walk_once(struct text text, const char *folder, struct analysis analysis,
                                            struct shell_problem *problem) {
  struct shell_request request = {
      .text = text,
      .folder = text_of(folder),
      .home = text_of(path_home()),
      .temporary_folder = temporary_folder(),
      .work_tree = work_tree_for(text, folder, analysis.source),
      .allocate = allocate,
      .context = &analysis,
      .find_program = analysis.source->find_program,
      .examine = examine,
      .dialect = analysis.source->dialect,
  };
  return shell_parse(&request, problem);
}

/* A script that passes one of the walker's limits must not take the rest of the call with it. */
static const struct shell_script *walk_within_limits(struct text text, const char *folder,
                                                     const struct effects_source *source,
                                                     struct shell_problem *problem) {
  struct analysis analysis = {source, .files_left = MOST_FILES, .bytes_left = MOST_BYTES, .names_left = MOST_NAMES};
  const struct shell_script *script = walk_once(text, folder, analysis, problem);
  if (script || problem->line) return script;
  analysis.files_left = 0;
  return walk_once(text, folder, analysis, problem);
}

/* Bash runs the lines before a quote that is never closed, so those count as if it were. */
static const struct shell_script *walk_with_quote_closed(struct text text, const char *folder,
                                                         const struct effects_source *source) {
  for (const char *quote = "'\""; *quote; quote++) {
    struct buffer closed = {0};
    struct shell_problem problem;
    buffer_add(&closed, text);
    buffer_add_byte(&closed, *quote);
    const struct shell_script *script = walk_within_limits(buffer_text(&closed), folder, source, &problem);
    if (script) return script;
    buffer_free(&closed);
  }
  return NULL;
}

static void gather(struct effects *effects, const struct shell_script *script) {
  effects->script = script;
  for (size_t i = 0; script && i < script->commands.count; i++) {
    const struct shell_findings *findings = script->commands.items[i]->findings;
    for (size_t k = 0; findings && k < findings->effects.count; k++)
      effects_append(effects, findings->effects.items[k]);
  }
}

static void add_unreadable(struct effects *effects, struct shell_problem problem, bool has_open_quote) {
  const char *reason = problem.line ? string_format("line %zu: %s", problem.line, problem.reason) : problem.reason;
  struct text how = has_open_quote ? TEXT("quote") : TEXT("syntax");
  effects_append(effects, (struct effect){EFFECT_UNKNOWN, how, .reason = text_of(reason)});
}

void effects_of_shell(struct effects *effects, struct text text, const char *folder,
                      const struct effects_source *source) {
  struct shell_problem problem;
  const struct shell_script *script = walk_within_limits(text, folder, source, &problem);
  if (!script) {
    if (problem.line) script = walk_with_quote_closed(text, folder, source);
    add_unreadable(effects, problem, script != NULL);
  }
  gather(effects, script);
}

static bool ends_in(const struct effects *effects, const char *folder) {
  return !effects->script || text_is(effects->script->final_folder, folder);
}

/* The client reports the folder that the shell is in now. After `cd app && make`, the text started further up. */
void effects_of_finished_shell(struct effects *effects, struct text text, const char *folder,
                               const struct effects_source *source) {
  struct effects found = {0}, from_above = {0};
  effects_of_shell(&found, text, folder, source);
  const char *start = folder;
  for (int tried = 0; tried < MOST_FOLDERS_TRIED && !ends_in(&found, folder) && strcmp(start, "/") != 0; tried++) {
    start = path_parent(start);
    from_above.list.count = 0;
    from_above.list.items = NULL;
    effects_of_shell(&from_above, text, start, source);
    if (ends_in(&from_above, folder)) found = from_above;
  }
  for (size_t i = 0; i < found.list.count; i++) effects_append(effects, found.list.items[i]);
  effects->script = found.script;
}
