#include "protocol/call.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/repository.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *call_folder_of(const struct json *event) {
  char *named = json_copy_string(json_get(event, "cwd"));
  if (named && named[0] == '/') return named;
  free(named);
  char *actual = getcwd(NULL, 0);
  return actual ? actual : "/";
}

void call_start(struct call *call, const struct event_type *type, const struct json *event, const char *client) {
  const char *tool = json_copy_string(json_get(event, "tool_name"));
  *call = (struct call){type, client, event, tool ? tool : "", .cwd = call_folder_of(event)};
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

static void add_path(const struct call *call, struct text written, struct touched *touched) {
  if (!written.size) return;
  char *path = text_copy(written);
  touched->paths = memory_extend((void *)touched->paths, touched->count, sizeof *touched->paths);
  touched->paths[touched->count++] = path_absolute(call->cwd, path);
  free(path);
}

/* Claude Code's tools trim a path before they open it, and others may not, so both count. */
static void add_touched(const struct call *call, const struct json *value, struct touched *touched) {
  SHAPE_EACH_STRING(item, value) {
    char *path = json_copy_string(item);
    struct text written = text_of(path), trimmed = text_trim_unicode(text_without_bom(written));
    add_path(call, written, touched);
    if (trimmed.size < written.size) add_path(call, trimmed, touched);
    free(path);
  }
}

void call_touched(const struct call *call, struct touched *touched) {
  static const char *const names[] = {"file_path", "notebook_path", "path", "file_paths"};
  const struct json *now = call_input(call), *first = json_get(call->event, "tool_input");
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const struct json *path = json_get(now ? now : call->event, names[i]), *first_path = json_get(first, names[i]);
    add_touched(call, path, touched);
    if (!text_equal(json_source(path), json_source(first_path))) add_touched(call, first_path, touched);
  }
}

void touched_free(struct touched *touched) {
  for (size_t i = 0; i < touched->count; i++) free(touched->paths[i]);
  free((void *)touched->paths);
  *touched = (struct touched){0};
}
