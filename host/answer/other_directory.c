#include "answer/other_directory.h"

#include "directory/locate.h"
#include "directory/registered.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_DIRECTORY ".claude/luahook"
#define BRIEFING "SessionStart/briefing.lua"

static bool is_users(const char *path) {
  if (!path_home()) return false;
  char *users = path_resolve(path_home(), USUAL_DIRECTORY);
  bool same = strcmp(users, path) == 0;
  free(users);
  return same;
}

/* The other of the two directories, if Claude Code runs it on this event. */
static const char *find_other_directory(const struct directory *directory, struct call *call) {
  if (strcmp(call->client, "claude") != 0 || !path_home()) return NULL;
  const char *event = call->type->name;
  struct registrations registrations = {.project = call_main_project(call)};
  struct location other = {path_resolve(path_home(), USUAL_DIRECTORY)};
  if (is_users(directory->root)) {
    other.directory = path_resolve(registrations.project, USUAL_DIRECTORY);
    locate(&other, event);
    if (is_users(other.directory)) return NULL;
    if (other.registered_in) return other.directory;
  }
  registrations_add_usual(&registrations);
  return registrations_run(&registrations, event, other.directory) ? other.directory : NULL;
}

bool other_directory_is_running(const struct directory *directory, struct call *call) {
  return find_other_directory(directory, call);
}

static bool has_briefing(const char *path) {
  struct directory directory;
  struct names handlers = {0};
  directory_open(&directory, path, TRUST_FULLY);
  directory_handlers(&directory, "SessionStart", &handlers);
  for (size_t i = 0; i < handlers.count; i++)
    if (strcmp(handlers.items[i], BRIEFING) == 0) return true;
  return false;
}

void other_directory_skip_briefing(struct job *job, const struct directory *directory) {
  for (size_t i = 0; i < job->count; i++) {
    struct handler *handler = &job->handlers[i];
    if (job->scope == JOB_LOAD_ONLY || strcmp(handler->title, BRIEFING) != 0 || !is_users(directory->root)) continue;
    const char *projects = find_other_directory(directory, job->call);
    if (!projects || !has_briefing(projects)) continue;
    handler->finished = true;
    buffer_add_string(&handler->skipped, "the project has a briefing of its own");
  }
}

void other_directory_sign_reason(struct answer *answer, const struct directory *directory, struct call *call) {
  bool objects = answer->decision == DECISION_DENY || answer->decision == DECISION_ASK;
  if (!objects || !answer->reason.size || !find_other_directory(directory, call)) return;
  struct buffer origin = {0};
  directory_add_origin(&origin, directory);
  /* The account of a failure has it already. */
  if (!text_contains(buffer_text(&answer->reason), origin.data)) buffer_add(&answer->reason, buffer_text(&origin));
  buffer_free(&origin);
}
