#include "answer/neighbours.h"

#include "answer/other_directory.h"
#include "answer/questions.h"
#include "os/file.h"

#include <stdlib.h>

enum stance { APPROVES = '+', OBJECTS = '-' };

/* This holds the session's latest 240 lines, which is far more than it adds while the hooks of one call run. */
enum { RECENT_BYTES = 8192 };

/* A line is the call, the stance and the directory. This adds the first two. */
static void add_line_start(struct buffer *line, const struct call *call, enum stance stance) {
  uint64_t id = text_hash(json_source(json_get(call->event, "tool_use_id")));
  buffer_add_hash(line, text_hash(text_of(call->type->name)) + id + questions_fingerprint(call, call->original));
  buffer_add_byte(line, (char)stance);
}

static const char *append_line(const struct call *call, struct text line, struct buffer *earlier) {
  char *path = storage_shared_session_path("answers", call, TEXT("lines"));
  if (!path) return "there is no home folder";
  const char *problem = file_append_and_read_earlier(path, STORAGE_MODE, line, RECENT_BYTES, earlier);
  if (!problem && !earlier->size) storage_remove_idle_sessions(path);
  free(path);
  return problem;
}

static bool has_line_of_other(struct text lines, const char *start, const char *directory) {
  for (struct text line; text_split(&lines, '\n', &line);)
    if (text_starts_with(line, start) && !text_ends_with(line, directory)) return true;
  return false;
}

/* Stores this run's stance, and returns whether another directory took the opposite one first. Where nothing can be
 * stored, any that is known to run may have. */
static bool is_opposed(const struct merging *merging, enum stance stance) {
  struct buffer directory = {0}, line = {0}, opposite = {0}, earlier = {0};
  buffer_add_hash(&directory, text_hash(text_of(merging->directory->root)));
  add_line_start(&line, merging->call, stance);
  buffer_add(&line, buffer_text(&directory));
  buffer_add_byte(&line, '\n');
  add_line_start(&opposite, merging->call, stance == APPROVES ? OBJECTS : APPROVES);
  const char *problem = append_line(merging->call, buffer_text(&line), &earlier);
  bool opposed = problem ? other_directory_is_running(merging->directory, merging->call)
                         : has_line_of_other(buffer_text(&earlier), opposite.data, directory.data);
  buffer_free(&earlier);
  buffer_free(&opposite);
  buffer_free(&line);
  buffer_free(&directory);
  return opposed;
}

/* Where the client runs every call anyway, an `allow` before a tool adds nothing. */
static bool allow_skips_prompt(const struct call *call) {
  return call->type->traits & GUARDS_CALL &&
         !json_is_string(json_get(call->event, "permission_mode"), "bypassPermissions");
}

static void object_before_tool(const struct merging *merging) {
  struct answer *answer = merging->answer;
  bool rewrote = answer->values[FIELD_UPDATED_INPUT].size && merging->call->revision;
  if (answer->decision != NO_DECISION || !(rewrote || merging->failures)) return;
  if (!is_opposed(merging, OBJECTS)) return;
  answer_decide(answer, DECISION_ASK,
                rewrote
                    ? TEXT("A hook changed this call, and another scripts directory had approved only its old form.")
                    : TEXT("A hook failed on this call, so another scripts directory's approval does not hold."));
}

/* A permission request is questioned by saying nothing, so only a refusal beats an `allow` there. */
static void object_to_request(const struct merging *merging) {
  struct answer *answer = merging->answer;
  if (answer->decision != DECISION_ASK || !merging->questioned || !is_opposed(merging, OBJECTS)) return;
  struct buffer reason = {0};
  buffer_add(&reason, buffer_text(&answer->reason));
  buffer_add_line(&reason, TEXT("A PermissionRequest handler questioned this call or failed. The call was refused, "
                                "because another scripts directory would have approved it. Tell the user: a handler on "
                                "PreToolUse can ask instead."));
  answer_decide(answer, DECISION_DENY, buffer_text(&reason));
  buffer_free(&reason);
}

void neighbours_note_objection(const struct merging *merging) {
  if (merging->directory->is_async) return;
  if (allow_skips_prompt(merging->call)) object_before_tool(merging);
  if (merging->call->type->refusal == BY_BEHAVIOR) object_to_request(merging);
}

void neighbours_note_approval(const struct merging *merging) {
  const struct call *call = merging->call;
  if (merging->answer->decision != DECISION_ALLOW) return;
  if (!allow_skips_prompt(call) && call->type->refusal != BY_BEHAVIOR) return;
  if (!is_opposed(merging, APPROVES)) return;
  answer_withdraw_decision(merging->answer);
  answer_settle(merging->answer, call->type);
}
