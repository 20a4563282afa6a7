#include "answer/merge.h"

#include "answer/blocks.h"
#include "answer/failure.h"
#include "answer/questions.h"
#include "answer/watch_paths.h"
#include "directory/grants.h"
#include "handler/rewriters.h"
#include "protocol/rewrite.h"

#include <stdlib.h>

static void merge_decision(struct merging *merging, const struct handler *handler, enum decision decision) {
  struct buffer reason = {0};
  struct text previous = {0};
  for (size_t i = 0; i < handler->reply_count; i++) {
    const struct json *given = handler->replies[i].decision == decision ? reply_reason(&handler->replies[i]) : NULL;
    if (!given || text_equal(json_source(given), previous)) continue;
    if (reason.size) buffer_add_byte(&reason, '\n');
    grants_label(&reason, handler->directory);
    json_add_text(&reason, given);
    previous = json_source(given);
  }
  if (!reason.size && (decision == DECISION_DENY || handler->directory->is_pack)) {
    grants_label(&reason, handler->directory);
    buffer_format(&reason, "The hook %s says: %s.", handler->title, decision_name(decision));
  }
  answer_decide(merging->answer, decision, buffer_text(&reason));
  buffer_free(&reason);
}

static void add_piece(struct budget *budget, const struct handler *handler, const struct json *text) {
  if (!text || json_is_string(text, "")) return;
  struct buffer *piece = handler->directory->is_pack ? budget_add_unsaved(budget) : budget_add(budget);
  grants_label(piece, handler->directory);
  json_add_text(piece, text);
}

static bool gives_context(const struct handler *handler) {
  for (size_t i = 0; i < handler->reply_count; i++) {
    const struct json *const *values = handler->replies[i].values;
    for (size_t j = 0; j < 2; j++) {
      const struct json *context = values[j ? FIELD_CONTEXT : FIELD_ADDITIONAL_CONTEXT];
      if (context && !json_is_string(context, "")) return true;
    }
  }
  return false;
}

static void merge_reply(struct merging *merging, const struct handler *handler, struct reply reply,
                        enum decision decision, bool with_context) {
  if (with_context) {
    add_piece(&merging->context, handler, reply.values[FIELD_CONTEXT]);
    add_piece(&merging->context, handler, reply.values[FIELD_ADDITIONAL_CONTEXT]);
  }
  add_piece(&merging->messages, handler, reply.values[FIELD_SYSTEM_MESSAGE]);
  reply.decision = decision;
  answer_take_values(merging->answer, &reply);
}

static void merge_handler(struct merging *merging, const struct handler *handler) {
  const struct event_type *type = merging->call->type;
  enum decision decision = handler_decision(handler, merging->call);
  bool with_context = !handler->failure.size && type->specific & HAS(ADDITIONAL_CONTEXT);
  bool keeps_going = decision == DECISION_DENY || (with_context && gives_context(handler));
  if (type->traits & COUNTS_BLOCKS && keeps_going && !blocks_take(merging, handler))
    decision = NO_DECISION, with_context = false;
  if (decision) merge_decision(merging, handler, decision);
  if (handler->warning.size) failure_warn(merging, handler);
  if (handler->failure.size)
    failure_of_handler(merging, handler);
  else
    for (size_t i = 0; i < handler->reply_count; i++)
      merge_reply(merging, handler, handler->replies[i], decision, with_context);
}

static void merge_rewrite(struct merging *merging) {
  const struct call *call = merging->call;
  struct answer *answer = merging->answer;
  if (merging->withholding && call->original) {
    rewrite_withhold(&answer->values[FIELD_UPDATED_TOOL_OUTPUT], call);
  } else if (merging->withholding) {
    /* The client takes new output only in the shape of the old, which is unknown. It can still end the turn. */
    answer_set(answer, FIELD_CONTINUE, TEXT("false"));
    answer_set_text(answer, FIELD_STOP_REASON, TEXT("luahook could not check the tool's output."));
  } else if (call->rewritten) {
    enum field field = call->type->traits & REWRITES_OUTPUT ? FIELD_UPDATED_TOOL_OUTPUT : FIELD_UPDATED_INPUT;
    answer_set(answer, field, json_source(call->current));
  }
}

static void remember_if_rewriter(const struct merging *merging, const struct handler *handler) {
  if (handler->directory->is_pack) return;
  if (!handler->says_it_rewrites && !handler_is_script(handler)) return;
  if (handler_protects_output(handler, merging->call))
    rewriters_remember(handler->directory, merging->call, handler->name);
}

static void merge_faults(struct merging *merging, struct text unreadable) {
  const struct directory *directory = merging->directory;
  if (unreadable.size) failure_of_run(merging, "event", unreadable);
  if (directory->problem.size) failure_of_run(merging, "directory", buffer_text(&directory->problem));
  if (!directory->config_problem.size) return;
  const char *outcome = directory_may_run(directory) ? "" : "; no handler runs until this is mended";
  char *cause = string_format(CONFIG_FILE ": %s%s", directory->config_problem.data, outcome);
  failure_of_run(merging, CONFIG_FILE, text_of(cause));
  free(cause);
}

/* `on_error = "warn"` leaves the call to the client's own rules. It does not let another handler approve it. */
static void settle_decision(struct merging *merging) {
  struct answer *answer = merging->answer;
  merging->questioned = merging->failures || answer->decision >= DECISION_ASK;
  if (merging->failures && answer->decision == DECISION_ALLOW) answer_withdraw_decision(answer);
  questions_uphold(merging);
}

void merge_job(struct merging *merging, const struct job *job, struct text unreadable) {
  merge_faults(merging, unreadable);
  for (size_t i = 0; i < job->count; i++) {
    remember_if_rewriter(merging, &job->handlers[i]);
    if (unreadable.size || !directory_may_run(merging->directory))
      failure_may_leak(merging, &job->handlers[i]);
    else
      merge_handler(merging, &job->handlers[i]);
  }
  failure_count_rest(merging);
  settle_decision(merging);
  merge_rewrite(merging);
  watch_paths_merge(merging, job);
  notes_save(&merging->notes);
  budget_join(&merging->context, merging->directory, merging->call, &merging->answer->context);
  budget_join(&merging->messages, merging->directory, merging->call, &merging->answer->message);
  answer_settle(merging->answer, merging->call->type);
}
