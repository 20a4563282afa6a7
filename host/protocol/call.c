#include "protocol/call.h"

#include "base/memory.h"
#include "os/environment.h"
#include "os/path.h"
#include "os/repository.h"
#include "protocol/clients/client.h"

#include <stdlib.h>
#include <string.h>

const char *call_folder_of(const struct json *event) {
  char *named = json_copy_string(json_get(event, "cwd"));
  if (named && named[0] == '/') return named;
  free(named);
  char *actual = environment_working_folder();
  return actual ? actual : "/";
}

static enum shell_dialect dialect_of(const char *client_name) {
  for (const struct client *const *client = clients; *client; client++)
    if ((*client)->always_runs_bash && strcmp((*client)->name, client_name) == 0) return SHELL_BASH;
  const char *shell = getenv("CLAUDE_CODE_SHELL");
  if (!shell || !shell[0]) shell = getenv("SHELL");
  return shell && text_starts_with(text_of(path_name(shell)), "zsh") ? SHELL_ZSH : SHELL_BASH;
}

void call_start(struct call *call, const struct event_type *type, const struct json *event, const char *client) {
  const char *tool = json_copy_string(json_get(event, "tool_name"));
  *call = (struct call){type, client, event, tool ? tool : "", .cwd = call_folder_of(event)};
  call->dialect = dialect_of(client);
  call->session_folder = call->cwd;
  call->original = call->current = json_get(event, type->traits & REWRITES_OUTPUT ? "tool_response" : "tool_input");
}

const char *call_main_project(struct call *call) {
  if (call->main_project) return call->main_project;
  const char *named = getenv("CLAUDE_PROJECT_DIR");
  struct repository repository;
  if (named && named[0])
    call->main_project = path_resolve(call->cwd, named);
  else if (repository_find(call->session_folder, &repository))
    call->main_project = repository.root;
  else
    call->main_project = path_resolve("/", call->session_folder);
  return call->main_project;
}

const char *call_project(struct call *call) {
  if (call->project) return call->project;
  const char *project = call_main_project(call);
  const char *worktree = strcmp(project, call->cwd) == 0 ? NULL : repository_worktree(project, call->cwd);
  return call->project = worktree ? worktree : project;
}

const struct json *call_input(const struct call *call) {
  return call->type->traits & REWRITES_OUTPUT ? json_get(call->event, "tool_input") : call->current;
}

bool call_is_mcp(const struct call *call) { return text_starts_with(text_of(call->tool), "mcp__"); }

bool call_stands_for_bash(const struct call *call) {
  return strcmp(call->tool, "Bash") != 0 && tool_script(call->tool, call_input(call), NULL) == TOOL_BASH;
}

struct tool_use call_use(const struct call *call) {
  const struct json *input = call_input(call);
  return tool_use_of(call->tool, input ? input : call->event, call->cwd);
}

struct tool_use call_original_use(const struct call *call) {
  const struct json *first = json_get(call->event, "tool_input");
  return first && first != call_input(call) ? tool_use_of(call->tool, first, call->cwd) : (struct tool_use){0};
}

static bool is_at(const struct touched *touched, size_t index, const char *path) {
  return index < touched->count && strcmp(touched->paths[index], path) == 0;
}

/* A search repeats its folder for each glob, and a rewrite mostly leaves a path where it was. */
static void add_touched(struct touched *touched, struct tool_use use) {
  for (size_t i = 0; i < use.path_count; i++) {
    if (is_at(touched, touched->count - 1, use.paths[i].path) || is_at(touched, i, use.paths[i].path)) continue;
    touched->paths = memory_extend((void *)touched->paths, touched->count, sizeof *touched->paths);
    touched->paths[touched->count++] = text_copy(text_of(use.paths[i].path));
  }
  tool_use_free(&use);
}

void call_touched(const struct call *call, struct touched *touched) {
  add_touched(touched, call_use(call));
  add_touched(touched, call_original_use(call));
}

void touched_free(struct touched *touched) {
  for (size_t i = 0; i < touched->count; i++) free(touched->paths[i]);
  free((void *)touched->paths);
  *touched = (struct touched){0};
}
