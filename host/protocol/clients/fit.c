#include "protocol/clients/fit.h"

#include "json/scan.h"

#include <stdlib.h>

static field_set takes(const struct fitting *fitting) {
  return client_event(fitting->client, fitting->call->type->name)->takes;
}

static void lose(struct fitting *fitting, const char *what, const char *outcome) {
  if (fitting->losses.size) buffer_add_byte(&fitting->losses, '\n');
  buffer_format(&fitting->losses, "luahook: %s cannot take `%s` on %s, so %s.", fitting->client->title, what,
                fitting->call->type->name, outcome);
}

static void move_lines(struct buffer *to, struct buffer *from) {
  buffer_add_line(to, buffer_text(from));
  buffer_free(from);
}

void fit_refuse_rewrite(struct fitting *fitting, const char *limit) {
  struct answer *answer = fitting->answer;
  const struct json *input = fitting->call->current, *command = json_get(input, "command");
  struct buffer reason = {0};
  buffer_format(&reason, "A hook changed this call, but %s %s. Make it again as:\n", fitting->client->title, limit);
  if (json_type(command) == JSON_STRING)
    json_add_text(&reason, command);
  else
    buffer_add(&reason, json_source(input));
  answer_decide(answer, DECISION_DENY, buffer_text(&reason));
  buffer_free(&reason);
  lose(fitting, "rewrite", "the call is refused, with its new form as the reason");
}

static void fit_question(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  bool is_sayable = answer->decision == DECISION_ASK && takes(fitting) & HAS(ASK);
  if ((answer->decision != DECISION_ASK && answer->decision != DECISION_DEFER) || is_sayable) return;
  lose(fitting, decision_name(answer->decision), "the call is refused");
  answer->decision = DECISION_DENY;
  buffer_add_line(&answer->reason, TEXT("This needs the user's approval, which a hook cannot request here. Do not work "
                                        "around it: ask the user, who can do it or change the hook."));
}

/* A rewrite that changed nothing is no reason to refuse a call or to hide its output. */
static void drop_idle_rewrite(struct fitting *fitting, enum field field) {
  struct buffer *rewritten = &fitting->answer->values[field];
  if (text_equal(buffer_text(rewritten), json_source(fitting->call->original))) buffer_free(rewritten);
}

static void fit_new_input(struct fitting *fitting) {
  if (!fitting->answer->values[FIELD_UPDATED_INPUT].size || fitting->answer->decision == DECISION_DENY) return;
  if (!(takes(fitting) & HAS(REWRITE)))
    fit_refuse_rewrite(fitting, "takes no change at this point");
  else if (fitting->translation->split)
    fit_refuse_rewrite(fitting, "takes no change to one part of a call");
}

static void fit_new_output(struct fitting *fitting) {
  if (takes(fitting) & HAS(REWRITE)) return;
  struct answer *answer = fitting->answer;
  struct json *response = json_parse_wrapping(buffer_text(&answer->values[FIELD_UPDATED_TOOL_OUTPUT]), NULL);
  if (!response) return;
  if (fitting->client->block_hides_output) {
    struct buffer output = {0};
    tool_write_output(&output, response);
    answer_decide(answer, DECISION_DENY, output.size ? buffer_text(&output) : TEXT("(no output)"));
    buffer_free(&output);
  } else {
    answer_set(answer, FIELD_CONTINUE, TEXT("false"));
    answer_set_text(answer, FIELD_STOP_REASON, TEXT("A hook meant to change this tool's output, and could not."));
    lose(fitting, "rewrite", "it is told to end the turn; the model may still see the original output");
  }
  free(response);
  buffer_free(&answer->values[FIELD_UPDATED_TOOL_OUTPUT]);
}

/* Both are words for the model, so where a client has only one of the two, it carries the other. */
static void fit_block_and_context(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  bool takes_context = takes(fitting) & HAS(CONTEXT);
  if (answer->decision == DECISION_DENY && !(takes(fitting) & HAS(DENY))) {
    answer->decision = NO_DECISION;
    if (takes_context)
      move_lines(&answer->context, &answer->reason);
    else
      lose(fitting, "block", "it goes ahead");
  }
  if (!answer->context.size || takes_context) return;
  if (fitting->call->type->traits & KEEPS_GOING) answer->decision = DECISION_DENY;
  if (answer->decision == DECISION_DENY)
    move_lines(&answer->reason, &answer->context);
  else
    lose(fitting, "context", "it is left out");
  buffer_free(&answer->context);
}

static void drop_other_fields(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  field_set kept = takes(fitting) | HAS(UPDATED_INPUT) | HAS(UPDATED_TOOL_OUTPUT);
  /* These change nothing, or nothing beyond the refusal that they already caused. */
  field_set unmissed = HAS(SUPPRESS_OUTPUT) | HAS(STOP_REASON);
  if (!answer_halts(answer)) kept &= ~HAS(STOP_REASON), unmissed |= HAS(CONTINUE);
  for (enum field field = 0; field < FIELD_COUNT; field++) {
    struct buffer *value = field == FIELD_EXTRA ? &answer->extra : &answer->values[field];
    if (!value->size || kept & FIELD_BIT(field)) continue;
    if (!(unmissed & FIELD_BIT(field))) lose(fitting, fields[field].name, "it is left out");
    buffer_free(value);
  }
}

void fit_answer(struct fitting *fitting) {
  if (!fitting->client->events) return;
  struct answer *answer = fitting->answer;
  const struct event_type *type = fitting->call->type;
  const char *refusal = fitting->translation->refusal;
  if (refusal && type->traits & REWRITES_INPUT) answer_decide(answer, DECISION_DENY, text_of(refusal));
  if (refusal && !(type->traits & REWRITES_INPUT)) buffer_add_line(&fitting->losses, text_of(refusal));
  drop_idle_rewrite(fitting, FIELD_UPDATED_INPUT);
  drop_idle_rewrite(fitting, FIELD_UPDATED_TOOL_OUTPUT);
  fit_question(fitting);
  fit_new_input(fitting);
  fit_new_output(fitting);
  fit_block_and_context(fitting);
  if (fitting->client->fit) fitting->client->fit(fitting);
  /* Without an approval the client asks the user or not, as it would have. */
  bool approves = takes(fitting) & HAS(ALLOW);
  if (answer->decision == DECISION_ALLOW && !approves) answer->decision = NO_DECISION;
  answer_settle(answer, type);
  drop_other_fields(fitting);
}
