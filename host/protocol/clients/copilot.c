/* Copilot CLI. A hook that is registered under Claude Code's name for an event gets that client's names for the tools,
 * but not for their fields. Answers are flat. */
#include "protocol/clients/fit.h"

#include "protocol/clients/patch.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>

/* A block after a tool would hide its output, so there the reason goes as context. PermissionRequest is left out, as
 * it comes before the client's own rules and shows only part of the call. */
static const struct client_event events[] = {
    {"SessionStart", HAS(CONTEXT)},
    {"SessionEnd", 0},
    {"UserPromptSubmit", HAS(DENY) | HAS(CONTEXT)},
    {"PreToolUse", HAS(DENY) | HAS(ASK) | HAS(ALLOW) | HAS(REWRITE) | HAS(CONTEXT)},
    {"PostToolUse", HAS(REWRITE) | HAS(CONTEXT)},
    {"PostToolUseFailure", HAS(CONTEXT)},
    {"Stop", HAS(DENY)},
    {"SubagentStart", HAS(CONTEXT)},
    {"SubagentStop", HAS(DENY)},
    {"PreCompact", 0},
    {"Notification", 0},
    {NULL, HAS(DENY) | HAS(CONTEXT)},
};

static const struct tool tools[] = {
    {"Read", "Read", "path", {{"path", "file_path"}}},
    {"Write", "Write", "path", {{"path", "file_path"}, {"file_text", "content"}}},
    {"Edit", "Edit", "path", {{"path", "file_path"}, {"old_str", "old_string"}, {"new_str", "new_string"}}},
    {"Grep", "Grep", "paths", {{"paths", "path"}}},
    {"Glob", "Glob", "paths", {{"paths", "path"}}},
    {"Agent", "Agent", NULL, {{"agent_type", "subagent_type"}}},
    {"skill", "Skill"},
    {0},
};

/* Gives the fields that every event may have Claude Code's names. */
static const struct json *with_usual_names(const struct translation *translation) {
  static const char *const replaced[] = {"sessionId", "transcriptPath", "tool_result", "source", NULL};
  const struct json *sent = translation->sent, *source = json_get(sent, "source");
  struct buffer event = translation_begin(translation, replaced), name = {0};
  json_write_source_member(&event, "session_id", json_source(json_get(sent, "sessionId")));
  json_write_source_member(&event, "transcript_path", json_source(json_get(sent, "transcriptPath")));
  json_write_source_member(&event, "source", json_is_string(source, "new") ? TEXT("\"startup\"") : json_source(source));
  const struct json *result = json_get(sent, "tool_result");
  if (result) {
    json_write_key(&event, "tool_response");
    tool_read_output(&event, json_text(json_get(sent, "tool_name"), &name), json_get(result, "text_result_for_llm"));
  }
  buffer_add_byte(&event, '}');
  buffer_free(&name);
  return json_parse_wrapping(buffer_text(&event), NULL);
}

/* Adds the event for one of the paths in a call, or with NULL for a call that has none. False once no more fit. */
static bool add_tool_event(struct translation *translation, const struct json *path) {
  static const char *const replaced[] = {"tool_name", "tool_input", NULL};
  struct buffer event = translation_begin(translation, replaced), scratch = {0};
  char *file = path ? tool_file(translation_folder(translation), json_text(path, &scratch), "") : NULL;
  translation_name_tool(translation, &event, text_of(translation->tool->name));
  json_write_key(&event, "tool_input");
  tool_read_input(&event, translation->tool, json_get(translation->sent, "tool_input"), file);
  free(file);
  buffer_free(&scratch);
  return translation_add(translation, &event);
}

static void read_tool(struct translation *translation) {
  const struct json *input = json_get(translation->sent, "tool_input");
  const struct json *paths = tool_path(translation->tool, input, false);
  /* A search that names its folder as Claude Code does needs no translation, which would drop that field. */
  if (!paths && json_get(input, "path")) {
    translation->tool = NULL;
    return;
  }
  SHAPE_EACH_STRING(path, paths) {
    /* A result cannot be divided among the paths, so it is shown once. */
    if (!add_tool_event(translation, path) || json_get(translation->sent, "tool_response")) break;
  }
  translation->split = translation->count > 1;
  if (!translation->count) add_tool_event(translation, NULL);
}

/* A subagent sends Stop and then SubagentStop. Only the second is for handlers. */
static void read_subagent_stop(struct translation *translation) {
  struct buffer event = translation_begin(translation, (const char *const[]){"hook_event_name", NULL});
  json_write_text_member(&event, "hook_event_name", TEXT("SubagentTurnEnd"));
  translation_add(translation, &event);
}

static void read_event(struct translation *translation) {
  if (json_type(translation->sent) != JSON_OBJECT) return;
  const struct json *sent = with_usual_names(translation), *input = json_get(sent, "tool_input");
  struct buffer scratch = {0};
  translation->sent = sent;
  if (json_is_string(json_get(sent, "tool_name"), "Edit") && json_type(input) == JSON_STRING) {
    patch_read(translation, json_text(input, &scratch), translation_folder(translation));
  } else if (translation->tool) {
    read_tool(translation);
  } else if (json_is_string(json_get(sent, "hook_event_name"), "Stop") && json_get(sent, "agent_id")) {
    read_subagent_stop(translation);
  }
}

static void fit(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  struct buffer *input = &answer->values[FIELD_UPDATED_INPUT];
  if (input->size && fitting->translation->tool) {
    buffer_free(input);
    tool_write_input(input, fitting->translation->tool, fitting->call->current, NULL);
  }
  /* The turn cannot be ended, but the output, which may not have been checked, can be kept from the model. */
  if (fitting->call->type->traits & REWRITES_OUTPUT && answer_halts(answer))
    answer_decide(answer, DECISION_DENY, TEXT("A hook asks you to stop here, and to tell the user."));
}

static void write_result(struct buffer *out, const struct answer *answer) {
  struct json *response = json_parse_wrapping(buffer_text(&answer->values[FIELD_UPDATED_TOOL_OUTPUT]), NULL);
  if (!response) return;
  struct buffer text = {0};
  tool_write_output(&text, response);
  json_write_source_member(out, "modifiedResult", TEXT("{\"resultType\":\"success\""));
  json_write_key(out, "textResultForLlm");
  json_write_string(out, buffer_text(&text));
  buffer_add_byte(out, '}');
  buffer_free(&text);
  free(response);
}

static void write_decision(struct buffer *out, const struct answer *answer, bool guards_call) {
  if (answer->decision == NO_DECISION) return;
  if (guards_call) {
    json_write_text_member(out, "permissionDecision", text_of(decision_name(answer->decision)));
    json_write_text_member(out, "permissionDecisionReason", buffer_text(&answer->reason));
  } else {
    json_write_text_member(out, "decision", TEXT("block"));
    json_write_text_member(out, "reason", buffer_text(&answer->reason));
  }
}

static void write_answer(struct answer *answer, struct call *call, struct output *output) {
  bool guards_call = call->type->traits & GUARDS_CALL;
  struct buffer *out = &output->out;
  buffer_add_byte(out, '{');
  write_decision(out, answer, guards_call);
  json_write_source_member(out, "modifiedArgs", buffer_text(&answer->values[FIELD_UPDATED_INPUT]));
  write_result(out, answer);
  json_write_text_member(out, "additionalContext", buffer_text(&answer->context));
  if (out->size == 1)
    buffer_resize(out, 0);
  else
    buffer_add_byte(out, '}');
  if (guards_call) client_refuse_by_status(answer, call, output);

  /* The client has no field for a message. It shows stderr after status 2, and still reads the answer. */
  buffer_add_line(&output->errors, buffer_text(&answer->message));
  bool status_only_warns = !guards_call && !text_is(text_of(call->type->name), "PostToolUseFailure");
  if (answer->message.size && status_only_warns) output->status = EXIT_REFUSAL;
}

const struct client copilot_client = {"copilot",          "Copilot CLI", events,       tools,
                                      .read = read_event, fit,           write_answer, .always_runs_bash = true};
