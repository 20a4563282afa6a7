/* The effects of one command: those of the shell around it, and then those of its program. */
#include "effects/analysis.h"
#include "os/folder.h"
#include "os/path.h"
#include "shell/options.h"

#include <stdlib.h>
#include <string.h>

/* A program in one of these folders is taken to be the one that its description is about. */
static const char SYSTEM_FOLDERS[] = "/bin/ /sbin/ /usr/bin/ /usr/sbin/ /usr/local/bin/ /opt/homebrew/bin/";

/* The description that stands in for those which are missing. */
#define UNDESCRIBED TEXT("(undescribed)")

static bool is_socket(struct text path) {
  return text_starts_with(path, "/dev/tcp/") || text_starts_with(path, "/dev/udp/");
}

static bool is_standard_output(const struct shell_redirect *redirect) {
  return !redirect->descriptor.size || text_number(redirect->descriptor) == 1;
}

static void doubt_if_assumed(struct examination *examination, const struct shell_word *word) {
  if (word->assumed)
    add_unknown(examination, "word", word->written.size ? word->written : word->text, "is known only at run time");
}

static void examine_redirect(struct examination *examination, const struct shell_redirect *redirect) {
  const struct shell_command *command = examination->command;
  const struct shell_word *target = &redirect->target;
  if (!text_starts_with(text_of(redirect->symbol), "<<")) doubt_if_assumed(examination, target);
  if (!redirect->reads_file && !redirect->writes_file) return;
  examine_matches(examination, target);
  if (is_socket(target->text)) {
    struct shell_word address = {.text = text_after(target->text, strlen("/dev/tcp/"))};
    add_phrases(examination, TEXT("send network:{}"), &address, false);
    return;
  }
  if (redirect->reads_file) add_on_word(examination, (struct effect){EFFECT_READ}, target, command->shell_folder);
  if (!redirect->writes_file) return;
  bool appends = strstr(redirect->symbol, ">>") != NULL;
  struct effect write = {EFFECT_WRITE, appends ? TEXT("append") : TEXT("replace")};
  if (redirect->reads_file) write.how = TEXT("");
  add_on_word(examination, write, target, command->shell_folder);
  if (appends || redirect->reads_file || !is_standard_output(redirect) || command->remote) return;
  struct text path = resolve_word(examination, command->shell_folder, target->text);
  note_changed(examination, path, printed_by(examination->walker, command));
}

static void examine_tee(struct examination *examination) {
  const struct shell_command *command = examination->command;
  if (command->options.count || command->remote) return;
  for (size_t i = 0; i < command->operands.count; i++)
    note_changed(examination, resolve_word(examination, command->folder, shell_operand(command, i)->text),
                 command->input);
}

/* The path of what `word` names, if the disk shows what the command will find there. Empty otherwise. */
static struct text path_on_disk(struct examination *examination, const struct shell_word *word) {
  const struct shell_command *command = examination->command;
  if (!sees_disk(examination) || !word_is_certain(word)) return TEXT("");
  if (command->folder_is_assumed && !text_starts_with(word->text, "/")) return TEXT("");
  struct text path = resolve_word(examination, command->folder, word->text);
  return text_known(path) && !was_changed(examination, path) ? path : TEXT("");
}

static bool can_be_entered(struct examination *examination, struct text folder) {
  struct shell_builder inside = {.text = folder};
  shell_append(examination->arena, &inside, TEXT("/."));
  return entry_type_followed(keep_text(examination->arena, inside.text).data) == ENTRY_FOLDER;
}

static bool is_looked_up_in_cdpath(struct text target) {
  struct text first = text_until(target, text_find(target, '/'));
  return text_of(getenv("CDPATH")).size && first.size && !text_among(first, ". .. -");
}

static void examine_cd(struct examination *examination) {
  struct shell_command *command = examination->command;
  const struct shell_word *operand = shell_operand(command, 0);
  struct shell_word target = operand ? *operand : variable_word(examination->walker, TEXT("HOME"));
  if (is_looked_up_in_cdpath(target.text))
    add_unknown(examination, "variable", TEXT("CDPATH"), "is set, so `cd` may go to another folder");
  if (text_is(target.text, "-")) {
    target = variable_word(examination->walker, TEXT("OLDPWD"));
    add_on_word(examination, (struct effect){EFFECT_READ, TEXT("names"), .listing = true}, &target, command->folder);
  }
  if (examination->analysis->may_have_closed_folders) return;
  struct text folder = path_on_disk(examination, &target);
  if (!folder.size || command->operands.count > 1 || command->options.count || !can_be_entered(examination, folder))
    return;
  /* `cd missing/..` fails. */
  bool is_roundabout = text_contains(target.text, "/..") && !text_starts_with(target.text, "/");
  struct shell_builder written = {.text = is_roundabout ? command->folder : TEXT("")};
  shell_append(examination->arena, &written, TEXT("/"));
  shell_append(examination->arena, &written, target.text);
  command->cannot_fail = !text_contains(target.text, "/..") || can_be_entered(examination, written.text);
}

/* `realpath FILE` and `readlink -f FILE`. */
static void work_out_real_path(struct examination *examination) {
  struct shell_command *command = examination->command;
  bool resolves = text_is(command->program, "realpath")
                      ? !command->options.count
                      : command->options.count == 1 && shell_find_option(command, "-f");
  if (!resolves || command->operands.count != 1) return;
  struct text path = path_on_disk(examination, shell_operand(command, 0));
  if (!path.size || entry_type_followed(path.data) == ENTRY_MISSING) return;
  char *real = path_real(path.data);
  struct shell_builder line = {.text = keep_text(examination->arena, text_of(real))};
  free(real);
  shell_append(examination->arena, &line, TEXT("\n"));
  command->output = keep_word(examination->walker, (struct shell_word){.text = line.text});
}

static bool is_outside_system_folders(const struct shell_command *command) {
  struct text path = command->words.items[0].text;
  size_t folder_size = path.size;
  while (folder_size && path.data[folder_size - 1] != '/') folder_size--;
  return folder_size && !text_among(text_until(path, folder_size), SYSTEM_FOLDERS);
}

static bool only_asks_for_help(const struct shell_command *command) {
  bool is_bashs_own = command->known->role >= ROLE_CD && command->known->role <= ROLE_EXIT;
  return command->words.count == 2 && text_among(command->words.items[1].text, "--help --version") && !is_bashs_own &&
         !command->words.items[1].assumed;
}

static bool is_fork_bomb(const struct shell_command *command) {
  return command->recursive && command->background && command->stages > 1;
}

/* It may wrap a command that is described, or say plainly that it destroys something. */
static void guess_at(struct examination *examination) {
  const struct effects_source *source = examination->analysis->source;
  const struct shell_program *stand_in = source->find_program(UNDESCRIBED);
  if (examination->command->words.count > 1 && !examination->command->guessed)
    source->inspect(examination, stand_in, json_get(stand_in->description, "inspect"));
}

static bool runs_unread_code(const struct shell_command *command) {
  for (size_t i = 0; i < command->findings->effects.count; i++)
    if (command->findings->effects.items[i].kind == EFFECT_RUN) return true;
  return false;
}

static bool has_undescribed_subcommand(const struct shell_command *command) {
  const struct shell_findings *findings = command->findings;
  for (size_t i = 0; i < findings->effects.count; i++) {
    const struct effect *effect = &findings->effects.items[i];
    if (effect->kind == EFFECT_UNKNOWN && text_is(effect->how, "subcommand")) return true;
  }
  return false;
}

static void examine_tested_file(struct examination *examination, const struct shell_word *file) {
  doubt_if_assumed(examination, file);
  add_on_word(examination, (struct effect){EFFECT_READ, TEXT("names"), .listing = true}, file,
              examination->command->shell_folder);
}

static bool seems_only_to_read(const struct examination *examination) {
  const struct shell_command *command = examination->command;
  if (examination->walker->script->commands.count > command->index + 1) return false; /* It has started others. */
  const struct effect_list *effects = &command->findings->effects;
  for (size_t i = 0; i < effects->count; i++)
    if (effects->items[i].kind != EFFECT_READ) return false;
  return true;
}

/* Some tools load the project's plugins, or a version of themselves that it names, before they read their options. */
static void add_loading_of_project(struct examination *examination) {
  const struct shell_command *command = examination->command;
  if (!json_is_true(json_get(command->known->description, "loads_project")) || !seems_only_to_read(examination)) return;
  examination->inert = false;
  add_effect(examination, (struct effect){EFFECT_RUN, TEXT("build")});
}

static void examine_program(struct examination *examination) {
  const struct shell_command *command = examination->command;
  struct text first = command->words.items[0].text;
  if (!command->program.size) {
    add_unknown(examination, command->unseen ? "text" : "word", first, "is known only at run time");
    return;
  }
  doubt_if_assumed(examination, command->words.items);
  if (is_fork_bomb(command)) add_phrases(examination, TEXT("destroy:fork-bomb system:processes"), NULL, false);
  if (command->calls_function && !command->known->name) {
    for (size_t i = 1; i < command->words.count; i++)
      if (command->words.items[i].glob) examine_tested_file(examination, &command->words.items[i]);
    return;
  }
  bool is_own_file = is_outside_system_folders(command);
  if (is_own_file)
    follow_program_file(examination);
  else
    add_program_from_project(examination);
  if (!command->known->name) {
    if (!is_own_file) add_unknown(examination, "program", first, "is a program that luahook has no description of");
    if (!is_own_file || runs_unread_code(command)) guess_at(examination);
    return;
  }
  if (only_asks_for_help(command)) return;
  apply_description(examination);
  examine_words(examination);
  if (has_undescribed_subcommand(command)) guess_at(examination);
  if (command->known->role == ROLE_CD || command->known->role == ROLE_PUSHD) examine_cd(examination);
  if (text_among(command->program, "realpath readlink")) work_out_real_path(examination);
  if (command->known->role == ROLE_TEE) examine_tee(examination);
  if (command->known->role == ROLE_SHELL || command->known->role == ROLE_SOURCE) follow_script_operand(examination);
}

/* The environment, and where `cd /path` leads, are the same from any folder. */
static bool depends_on_folder(const struct shell_command *command) {
  const struct effect_list *effects = &command->findings->effects;
  const struct shell_word *operand = shell_operand(command, 0);
  if (command->known->role == ROLE_CD && (!operand || text_starts_with(operand->text, "/"))) return false;
  for (size_t i = 0; i < effects->count; i++)
    if (effects->items[i].kind != EFFECT_UNKNOWN && !text_starts_with(effects->items[i].resource, "environment:"))
      return true;
  return false;
}

static void note_changes(struct examination *examination) {
  struct analysis *analysis = examination->analysis;
  const struct effect_list *effects = &examination->command->findings->effects;
  examination->walker->file_changes += analysis->changed.count - examination->earlier_changes;
  for (size_t i = 0; i < effects->count; i++)
    if (effects->items[i].kind == EFFECT_RUN || text_is(effects->items[i].how, "permissions"))
      analysis->may_have_closed_folders = true;
}

void examine_command(struct examination *examination) {
  const struct shell_command *command = examination->command;
  examination->earlier_changes = examination->analysis->changed.count;
  for (size_t i = 0; i < command->files_tested.count; i++)
    examine_tested_file(examination, &command->files_tested.items[i]);
  for (size_t i = 0; i < command->doubts.count; i++)
    add_unknown(examination, "text", command->doubts.items[i].written, command->doubts.items[i].reason);
  examine_variables(examination);
  /* A wrapped command shares the redirections of its wrapper. */
  for (size_t i = 0; !command->wrapped && i < command->redirects.count; i++)
    examine_redirect(examination, &command->redirects.items[i]);
  if (command->words.count) examine_program(examination);
  if (command->known->name) add_loading_of_project(examination);
  if (command->folder_is_assumed && !command->remote && depends_on_folder(command))
    add_unknown(examination, "folder", command->folder, "is only the likely folder, since a `cd` may have failed");
  note_changes(examination);
}
