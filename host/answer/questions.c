#include "answer/questions.h"

#include "answer/log.h"
#include "base/memory.h"
#include "os/file.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The request follows its question as soon as all hooks have answered, which by default is within ten minutes. */
enum { QUESTION_SECONDS = 3600 };

#define LINK_KEY "rewrite"
#define LARGEST_LOG (64 * MEGABYTE)

/* The client may reorder members, spell escapes differently and fill in flags, so only the strings' texts count. */
static uint64_t sum_of_strings(const struct json *value) {
  struct buffer scratch = {0};
  struct text text = json_text(value, &scratch);
  uint64_t sum = text.size ? text_hash(text) : 0;
  buffer_free(&scratch);
  JSON_EACH_ITEM(item, value) sum += sum_of_strings(item);
  JSON_EACH_KEY(key, value) sum += sum_of_strings(key + 1);
  return sum;
}

uint64_t questions_fingerprint(const struct call *call, const struct json *input) {
  const struct json *command = json_get(input, "command");
  return text_hash(json_source(json_get(call->event, "session_id"))) + sum_of_strings(command ? command : input);
}

static void add_fingerprint(struct buffer *out, const struct call *call, const struct json *input) {
  buffer_add_hash(out, questions_fingerprint(call, input));
}

/* With no fingerprint, this is the session's folder. */
static char *question_path(const struct call *call, struct text fingerprint) {
  return storage_shared_session_path("questions", call, fingerprint);
}

static void record(const struct call *call, const struct json *input) {
  struct buffer fingerprint = {0};
  add_fingerprint(&fingerprint, call, input);
  char *path = question_path(call, buffer_text(&fingerprint));
  if (path) {
    storage_prepare_session(path);
    file_replace(path, TEXT(""), STORAGE_MODE);
  }
  free(path);
  buffer_free(&fingerprint);
}

void questions_record(const struct merging *merging) {
  const struct call *call = merging->call;
  bool precedes_call = call->type->traits & GUARDS_CALL || call->type->refusal == BY_BEHAVIOR;
  if (!precedes_call || merging->directory->is_async || !merging->questioned) return;
  record(call, call->original);
  if (call->rewritten) record(call, call->current);
}

void questions_write_link(struct buffer *line, const struct call *call) {
  if (!call->rewritten || !(call->type->traits & GUARDS_CALL)) return;
  json_write_source_member(line, LINK_KEY, TEXT("\""));
  add_fingerprint(line, call, call->current);
  buffer_add_byte(line, '<');
  add_fingerprint(line, call, call->original);
  buffer_add_byte(line, '"');
}

static bool is_recorded(const struct call *call, struct text fingerprint) {
  char *path = question_path(call, fingerprint);
  struct file_info status;
  bool recorded = path && !file_status(path, &status) && status.modified >= time(NULL) - QUESTION_SECONDS;
  free(path);
  return recorded;
}

/* A directory that rewrites cannot know that another one is asking, but it writes the log in any case. */
static bool is_rewrite_of_recorded(const struct call *call, struct text fingerprint, const char *log_name) {
  char *path = storage_path(log_name);
  char *link = string_format("\"" LINK_KEY "\":\"%.*s<", (int)fingerprint.size, fingerprint.data);
  struct buffer log = {0};
  file_read(path, LARGEST_LOG, &log);
  bool recorded = false;
  for (const char *at = log.data; at && !recorded && (at = strstr(at, link));) {
    at += strlen(link);
    recorded = is_recorded(call, (struct text){at, strcspn(at, "\"\n")});
  }
  buffer_free(&log);
  free(link);
  free(path);
  return recorded;
}

static bool was_questioned(const struct call *call) {
  bool any_in_session = is_recorded(call, TEXT(""));
  if (!any_in_session) return false;
  struct buffer buffer = {0};
  add_fingerprint(&buffer, call, call->original);
  struct text fingerprint = buffer_text(&buffer);
  bool questioned = is_recorded(call, fingerprint) || is_rewrite_of_recorded(call, fingerprint, LOG_FILE) ||
                    is_rewrite_of_recorded(call, fingerprint, OLDER_LOG_FILE);
  buffer_free(&buffer);
  return questioned;
}

/* Where nothing can be stored, the lack of a file proves nothing. */
static void uphold_against_allow(struct merging *merging) {
  const char *problem = storage_problem();
  if (problem)
    buffer_format(budget_add(&merging->messages),
                  "luahook: a hook's approval was left out, because luahook cannot store which calls were questioned: "
                  "%s. Set XDG_STATE_HOME to a folder that you can write to.",
                  problem);
  if (problem || was_questioned(merging->call)) answer_decide(merging->answer, DECISION_ASK, TEXT(""));
}

/* On a terminal the client ranks `defer` above the `ask` of a hook that is running beside this one, then ignores it. */
static void uphold_against_defer(struct merging *merging) {
  bool on_terminal = text_is(text_of(getenv("CLAUDE_CODE_ENTRYPOINT")), "cli");
  if (on_terminal && text_is(text_of(merging->call->client), "claude")) {
    answer_withdraw_decision(merging->answer);
  } else if (was_questioned(merging->call)) {
    answer_decide(merging->answer, DECISION_ASK, TEXT("Another hook has questioned this call."));
  }
}

void questions_uphold(struct merging *merging) {
  enum decision decision = merging->answer->decision;
  if (decision == DECISION_DEFER) uphold_against_defer(merging);
  if (decision == DECISION_ALLOW && merging->call->type->refusal == BY_BEHAVIOR) uphold_against_allow(merging);
}
