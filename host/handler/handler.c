#include "handler/handler.h"

#include "base/memory.h"
#include "directory/grants.h"
#include "directory/pack.h"
#include "handler/keys.h"
#include "handler/rewriters.h"
#include "protocol/rewrite.h"
#include "json/scan.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_CAUSE = 1200, LONGEST_KEY = 100, LONGEST_PRINTED = 8192, MOST_PARTS_LEFT = 4096 };

void handler_fail(struct handler *handler, int line, struct text cause) {
  if (handler->failure.size) return;
  size_t name_size = strlen(handler->name);
  bool placed = cause.size > name_size && text_starts_with(cause, handler->name) && cause.data[name_size] == ':';
  buffer_add_printable(&handler->failure, text_of(handler->title), LONGEST_CAUSE);
  if (placed)
    cause = text_after(cause, name_size);
  else if (line > 0)
    buffer_format(&handler->failure, ":%d: ", line);
  else
    buffer_add_string(&handler->failure, ": ");
  buffer_add_printable(&handler->failure, cause, LONGEST_CAUSE);
}

static bool assigns(struct text line, struct text name) {
  for (size_t at = 0; at + name.size < line.size; at++) {
    if (at && (isalnum((unsigned char)line.data[at - 1]) || line.data[at - 1] == '_')) continue;
    if (!text_equal((struct text){line.data + at, name.size}, name)) continue;
    struct text rest = text_trim(text_after(line, at + name.size));
    if (text_starts_with(rest, "=") && !text_starts_with(rest, "==")) return true;
  }
  return false;
}

/* A returned table has no line of its own, so this looks for where the source sets the key that `cause` quotes. */
static int line_setting(const struct handler *handler, struct text cause, int first_line) {
  struct text before, name, line;
  if (!text_split(&cause, '`', &before) || !text_split(&cause, '`', &name)) return first_line;
  if (name.size > LONGEST_KEY) return first_line;
  for (size_t i = 0; i < name.size; i++)
    if (name.data[i] == '.' || name.data[i] == '[') name.size = i;
  struct buffer source = {0};
  directory_read(handler->directory, handler->name, &source);
  struct text rest = buffer_text(&source);
  int found = 0;
  for (int number = 1; !found && name.size && text_split(&rest, '\n', &line); number++)
    if (number >= first_line && assigns(line, name)) found = number;
  buffer_free(&source);
  return found ? found : first_line;
}

static void fail_at_key(struct handler *handler, struct text cause, int first_line) {
  if (!handler->failure.size) handler_fail(handler, line_setting(handler, cause, first_line), cause);
}

static void reject(struct handler *handler, struct buffer *problem, int first_line) {
  if (problem->size) fail_at_key(handler, buffer_text(problem), first_line);
  buffer_free(problem);
}

static void note_keys(struct handler *handler, struct text text) {
  struct buffer problem = {0};
  const struct json *keys = json_parse_copy(text, &problem);
  handler->says_it_rewrites = json_get(keys, "rewrites") && !json_is_false(json_get(keys, "rewrites"));
  handler->loaded = !problem.size && (!keys || keys_check(keys, &problem));
  handler->keys = handler->loaded ? keys : NULL;
  reject(handler, &problem, 0);
}

static void check_permitted(const struct handler *handler, const struct reply *reply, struct buffer *problem) {
  bool rewrites = reply->given & REWRITING_FIELDS && handler->type->traits & TAKES_REWRITES;
  const char *lacking = handler->directory->is_pack ? grants_lacking(handler->directory, reply) : NULL;
  if (lacking)
    grants_explain(problem, handler->directory, lacking);
  else if (handler->directory->is_async && (reply->decision || rewrites))
    buffer_add_string(problem, "an async handler decides nothing; move it out of async/");
  else if (rewrites && !handler_rewrites(handler))
    buffer_add_string(problem, "a handler that rewrites must say so: return { rewrites = true, run = function ... }");
}

static void leave(struct handler *handler, call_part part) {
  if (part < 0 || handler->left.count == MOST_PARTS_LEFT)
    handler->leaves_whole_call = true;
  else
    parts_add(&handler->left, part);
}

static void note_reply(struct handler *handler, struct text text) {
  handler->replies = memory_extend(handler->replies, handler->reply_count, sizeof *handler->replies);
  struct reply *reply = &handler->replies[handler->reply_count++];
  struct buffer problem = {0};
  const struct json *value = json_parse_copy(text, &problem);
  if (!problem.size && reply_read(reply, value, handler->type, &problem)) check_permitted(handler, reply, &problem);
  if (reply->decision == NO_DECISION) leave(handler, handler->judging);
  reject(handler, &problem, handler->line);
}

static void apply_rewrites(struct handler *handler, struct call *call) {
  const struct json *current = call->current;
  struct buffer problem = {0};
  for (size_t i = 0; i < handler->reply_count && !problem.size; i++)
    if (handler->replies[i].given & REWRITING_FIELDS)
      current = rewrite_apply(call, current, &handler->replies[i], &problem);
  if (!problem.size && current != call->current && call->sealed)
    buffer_add_string(&problem, "rewrites too late, as other handlers have judged the call; set `rewrites` every time");
  if (!problem.size && current != call->current) {
    call->revision += !text_equal(json_source(current), json_source(call->current));
    call->current = current;
    call->rewritten = true;
  }
  reject(handler, &problem, handler->line);
}

/* The handlers that follow could quote the output, so they too get it withheld. */
static void withhold_output(struct handler *handler, struct call *call) {
  handler->withholds = true;
  if (!call->original) return;
  struct buffer withheld = {0};
  rewrite_withhold(&withheld, call);
  call->current = json_parse(buffer_text(&withheld), NULL);
  call->rewritten = true;
}

static void finish(struct handler *handler, struct call *call) {
  if (!handler->failure.size && call->type->traits & TAKES_REWRITES) apply_rewrites(handler, call);
  if (handler->failure.size && handler_protects_output(handler, call)) withhold_output(handler, call);
  handler->revision = call->revision;
  handler->finished = true;
  if (handler_decision(handler, call) == DECISION_DENY) call->denied = true;
}

struct limits handler_limits(const struct handler *handler) {
  struct limits limits = directory_limits(handler->directory, handler->type);
  struct limits own = handler->ran ? limits_with(limits, json_get(handler->keys, "limits")) : limits;
  return handler->directory->is_pack ? limits_within(own, limits) : own;
}

static void fail_overdue(struct handler *handler, int line) {
  struct buffer cause = {0};
  buffer_format(&cause,
                "timed out: its time limit is %g s, or less where the whole run is short of time; make it faster, or "
                "raise `limits.seconds`",
                clock_to_seconds(handler_limits(handler).time));
  handler_fail(handler, line, buffer_text(&cause));
  buffer_free(&cause);
}

static void add_up_to(struct buffer *buffer, struct text text, size_t most) {
  size_t room = most - buffer->size;
  buffer_add(buffer, (struct text){text.data, text.size < room ? text.size : room});
}

static int line_from(int64_t number) { return number > 0 && number < INT_MAX ? (int)number : 0; }

void handler_note(struct handler *handler, struct call *call, const struct message *message) {
  switch (message->kind) {
  case MESSAGE_LOADING: handler->started = true; break;
  case MESSAGE_LOADED:
    if (handler->ran) break;
    handler->line = line_from(message->number);
    note_keys(handler, message->text);
    break;
  case MESSAGE_SKIPPED: add_up_to(&handler->skipped, message->text, LONGEST_CAUSE); break;
  case MESSAGE_RUNNING:
    handler->ran = true;
    handler->judging = WHOLE_CALL;
    break;
  case MESSAGE_JUDGING: handler->judging = message->number; break;
  case MESSAGE_REPLIED: note_reply(handler, message->text); break;
  case MESSAGE_LEFT:
    leave(handler, message->number);
    if (!handler->unapproved.size) buffer_add_printable(&handler->unapproved, message->text, LONGEST_CAUSE);
    break;
  case MESSAGE_PRINTED: add_up_to(&handler->printed, message->text, LONGEST_PRINTED); break;
  case MESSAGE_WARNED:
    if (!handler->warning.size) buffer_add_printable(&handler->warning, message->text, LONGEST_CAUSE);
    break;
  case MESSAGE_FAILED: handler_fail(handler, line_from(message->number), message->text); break;
  case MESSAGE_REJECTED: fail_at_key(handler, message->text, handler->ran ? handler->line : 0); break;
  case MESSAGE_OVERDUE: fail_overdue(handler, line_from(message->number)); break;
  case MESSAGE_SPENT: handler->spent = message->number; break;
  case MESSAGE_COUNTED: handler->instructions += message->number; break;
  case MESSAGE_FINISHED: finish(handler, call); break;
  default: break;
  }
}

void handler_abandon(struct handler *handler, struct call *call, struct text cause) {
  if (handler->finished) return;
  handler_fail(handler, 0, cause);
  finish(handler, call);
}

static bool may_rewrite(const struct handler *handler) {
  return !handler->directory->is_pack || pack_grants(handler->directory, "reply", fields[FIELD_REWRITE].name);
}

bool handler_is_script(const struct handler *handler) {
  return json_get(handler->keys, "start") && !handler->directory->is_pack;
}

bool handler_rewrites(const struct handler *handler) {
  const struct json *rewrites = json_get(handler->keys, "rewrites");
  if (!rewrites) return handler_is_script(handler);
  return json_is_true(rewrites) && may_rewrite(handler);
}

static bool meant_to_rewrite(const struct handler *handler, struct call *call) {
  const struct directory *owner = handler->directory->owner;
  bool grants_unknown = owner && owner->config_problem.size;
  if (!may_rewrite(handler) && !grants_unknown) return false;
  for (size_t i = 0; i < handler->reply_count; i++)
    if (handler->replies[i].given & REWRITING_FIELDS) return true;
  if (handler->says_it_rewrites) return true;
  /* A script that does not say is judged by what it has done before. */
  if (handler->loaded && !handler_rewrites(handler)) return false;
  /* A pack's grant speaks for its files, and a file that never had its turn could be anything. */
  if (handler->directory->is_pack || !handler->started) return true;
  /* In place of a file that does not load, the worker looks for secrets, and replies only if it finds none. */
  if (!handler->loaded && !handler->reply_count) return true;
  return rewriters_may_include(handler->directory, call, handler->name);
}

bool handler_protects_output(const struct handler *handler, struct call *call) {
  if (!(call->type->traits & REWRITES_OUTPUT) || handler->directory->is_async) return false;
  if (on_error_from(json_get(handler->keys, "on_error")) == ON_ERROR_WARN) return false;
  return meant_to_rewrite(handler, call);
}

/* The strongest of its replies, whatever parts of the call it leaves. */
static enum decision decision_on_parts(const struct handler *handler, const struct call *call) {
  enum decision strongest = NO_DECISION;
  bool may_allow = !handler->failure.size && !handler->leaves_whole_call && handler->revision == call->revision;
  for (size_t i = 0; i < handler->reply_count; i++) {
    enum decision decision = handler->replies[i].decision;
    if (decision == DECISION_DEFER && handler->directory->is_pack && handler->failure.size) decision = DECISION_ASK;
    if (decision > strongest) strongest = decision;
    bool rewrite_dropped = handler->type != call->type && handler->replies[i].given & REWRITING_FIELDS;
    if (rewrite_dropped) may_allow = false;
  }
  bool silenced = handler->directory->is_async || (handler->failure.size && call->type->traits & KEEPS_GOING);
  return silenced || (strongest == DECISION_ALLOW && !may_allow) ? NO_DECISION : strongest;
}

/* A rewriter has named the parts of the input that it was given, which may not be the final one. */
bool handler_allows_part(const struct handler *handler, const struct call *call) {
  return handler->left.count && !handler_rewrites(handler) && decision_on_parts(handler, call) == DECISION_ALLOW;
}

enum decision handler_decision(const struct handler *handler, const struct call *call) {
  enum decision decision = decision_on_parts(handler, call);
  bool leaves_some = handler->left.count && !handler->others_allow_rest;
  return decision == DECISION_ALLOW && leaves_some ? NO_DECISION : decision;
}
