#include "answer/failure.h"

#include "os/path.h"
#include "json/write.h"

#include <stdlib.h>

enum { MOST_DESCRIBED = 10 };

/* A cause may differ each time, so only the latest are remembered. */
enum { HASH_SIZE = 16, REMEMBERED_CAUSES = 32 };

static bool is_news(struct notes *notes, const char *subject, struct text description) {
  char *key = string_format("told %s", subject);
  struct buffer told = {0}, hash = {0}, source = {0};
  json_add_text(&told, notes_get(notes, key));
  buffer_add_hash(&hash, text_hash(description));
  bool news = !text_contains(buffer_text(&told), hash.data);
  if (news) {
    buffer_add(&told, buffer_text(&hash));
    json_write_string(
        &source, text_after(buffer_text(&told), told.size > (size_t)REMEMBERED_CAUSES * HASH_SIZE ? HASH_SIZE : 0));
    notes_set(notes, key, buffer_text(&source));
  }
  buffer_free(&told);
  buffer_free(&hash);
  buffer_free(&source);
  free(key);
  return news;
}

static bool only_reads(const struct call *call) {
  struct tool_use use = call_use(call);
  bool reads = use.complete && !use.language && !use.sends && !use.destroys;
  for (size_t i = 0; i < use.path_count; i++)
    if (use.paths[i].access & (TOOL_WRITES | TOOL_DELETES)) reads = false;
  tool_use_free(&use);
  return reads;
}

/* The agent must be able to look at a broken file in order to mend it. */
static bool only_reads_scripts(const struct merging *merging) {
  if (!only_reads(merging->call)) return false;
  struct touched touched = {0};
  call_touched(merging->call, &touched);
  char *scripts = path_real(merging->directory->root);
  bool inside = touched.count > 0;
  for (size_t i = 0; inside && i < touched.count; i++) {
    char *file = path_real(touched.paths[i]);
    inside = path_inside(scripts, file);
    free(file);
  }
  free(scripts);
  touched_free(&touched);
  return inside;
}

static enum decision decision_on_error(const struct merging *merging, enum on_error on_error) {
  const struct event_type *type = merging->call->type;
  if (merging->directory->is_async || type->traits & KEEPS_GOING || type->refusal == CANNOT_REFUSE) return NO_DECISION;
  if (!on_error) on_error = on_error_from(json_get(merging->directory->config, "on_error"));
  if (on_error == ON_ERROR_DENY) return DECISION_DENY;
  if (type->refusal == BY_BEHAVIOR) return DECISION_ASK; /* which only keeps others from allowing */
  bool asks = on_error == ON_ERROR_ASK || (!on_error && type->traits & GUARDS_CALL);
  return asks && type->refusal == BY_PERMISSION ? DECISION_ASK : NO_DECISION;
}

/* A bare Lua error does not tell the user what the question is about. */
static void explain_question(struct merging *merging) {
  if (merging->explained || merging->call->type->refusal != BY_PERMISSION) return;
  merging->explained = true;
  answer_decide(merging->answer, DECISION_ASK,
                TEXT("A hook failed, so this call has not been fully checked. Mend the hook, or let the user decide."));
}

static void apply(struct merging *merging, const char *subject, struct text failure, enum decision decision) {
  if (++merging->failures > MOST_DESCRIBED) {
    bool stands_alone = decision > merging->answer->decision;
    answer_decide(merging->answer, decision, stands_alone ? failure : TEXT(""));
    return;
  }
  struct buffer description = {0};
  buffer_add_string(&description, "luahook: ");
  buffer_add(&description, failure);
  directory_add_origin(&description, merging->directory);
  struct text text = buffer_text(&description);
  if (decision == DECISION_ASK) explain_question(merging);
  answer_decide(merging->answer, decision, text);
  /* Where the message is the only account of an exit status, it is needed every time. */
  if (merging->call->type->refusal == BY_EXIT || is_news(&merging->notes, subject, text))
    buffer_add(budget_add(&merging->messages), text);
  buffer_free(&description);
}

void failure_of_handler(struct merging *merging, const struct handler *handler) {
  enum on_error on_error = on_error_from(json_get(handler->keys, "on_error"));
  bool spared = !handler->loaded && only_reads_scripts(merging);
  apply(merging, handler->title, buffer_text(&handler->failure),
        spared ? NO_DECISION : decision_on_error(merging, on_error));
  if (handler->withholds) merging->withholding = true;
}

void failure_tell_once(struct merging *merging, const char *subject, struct text message) {
  if (!is_news(&merging->notes, subject, message)) return;
  buffer_format(budget_add(&merging->messages), "luahook: %.*s", (int)message.size, message.data);
}

void failure_warn(struct merging *merging, const struct handler *handler) {
  if (!is_news(&merging->notes, handler->title, buffer_text(&handler->warning))) return;
  buffer_format(budget_add(&merging->messages), "luahook: %s: %s", handler->title, handler->warning.data);
}

void failure_count_rest(struct merging *merging) {
  if (merging->failures <= MOST_DESCRIBED) return;
  char *rest = string_format("%zu more handlers failed; see `luahook log`", merging->failures - MOST_DESCRIBED);
  failure_tell_once(merging, "rest", text_of(rest));
  free(rest);
}

void failure_may_leak(struct merging *merging, const struct handler *handler) {
  if (handler_protects_output(handler, merging->call) && !only_reads_scripts(merging)) merging->withholding = true;
}

void failure_of_run(struct merging *merging, const char *subject, struct text cause) {
  apply(merging, subject, cause,
        only_reads_scripts(merging) ? NO_DECISION : decision_on_error(merging, ON_ERROR_UNSET));
}

void failure_to_say(struct merging *merging, struct text losses) {
  if (!losses.size) return;
  for (struct text loss; text_split(&losses, '\n', &loss);)
    if (is_news(&merging->notes, "client", loss)) buffer_add_line(&merging->answer->message, loss);
  notes_save(&merging->notes);
}
