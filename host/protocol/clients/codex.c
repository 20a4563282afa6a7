/* Codex CLI. It discards a whole answer, and lets the call run, for one field that it does not expect. */
#include "protocol/clients/fit.h"

#include "protocol/clients/patch.h"
#include "json/write.h"

#include <stdlib.h>

#define HALT (HAS(CONTINUE) | HAS(STOP_REASON))

static const struct client_event events[] = {
    {"SessionStart", HALT | HAS(CONTEXT)},
    {"SessionEnd", 0},
    {"UserPromptSubmit", HALT | HAS(DENY) | HAS(CONTEXT)},
    {"PreToolUse", HAS(DENY) | HAS(ALLOW) | HAS(REWRITE) | HAS(CONTEXT)},
    {"PermissionRequest", HAS(DENY) | HAS(ASK) | HAS(ALLOW)},
    {"PostToolUse", HALT | HAS(DENY) | HAS(CONTEXT)},
    {"Stop", HALT | HAS(DENY)},
    {"Interrupt", 0},
    {"SubagentStart", HAS(CONTEXT)},
    {"SubagentStop", HALT | HAS(DENY)},
    {"PreCompact", HALT | HAS(DENY)},
    {"PostCompact", HALT},
    {NULL, HAS(DENY) | HAS(CONTEXT)},
};

static const struct tool tools[] = {
    {"view_image", "Read", "path", {{"path", "file_path"}}},
    {"spawn_agent", "Agent", NULL, {{"message", "prompt"}, {"agent_type", "subagent_type"}}},
    {0},
};

static void read_tool(struct translation *translation) {
  static const char *const replaced[] = {"tool_name", "tool_input", "tool_response", NULL};
  const struct json *sent = translation->sent, *input = json_get(sent, "tool_input");
  const struct json *response = json_get(sent, "tool_response"), *blocks = json_get(response, "content");
  const struct tool *tool = translation->tool;
  struct buffer event = translation_begin(translation, replaced), own_name = {0}, path = {0};
  struct text name = tool ? text_of(tool->name) : json_text(json_get(sent, "tool_name"), &own_name);
  translation_name_tool(translation, &event, name);
  json_add_text(&path, tool_path(tool, input, false));
  json_write_key(&event, "tool_input");
  tool_read_input(&event, tool, input,
                  path.size ? tool_file(translation_folder(translation), buffer_text(&path), "\t\r\n") : NULL);
  if (response) {
    json_write_key(&event, "tool_response");
    /* An MCP result with structured content is kept whole, or a handler that redacts would miss that part. */
    tool_read_output(&event, name, blocks && !json_get(response, "structuredContent") ? blocks : response);
  }
  translation_add(translation, &event);
}

static void read_event(struct translation *translation) {
  const struct json *sent = translation->sent, *name = json_get(sent, "tool_name");
  const struct json *command = json_get(json_get(sent, "tool_input"), "command");
  /* `cwd` is wherever the model runs a command, but the hook is started in the session's folder. */
  translation->session_folder = call_folder_of(NULL);
  if (json_is_string(name, "apply_patch")) {
    struct buffer scratch = {0};
    patch_read(translation, json_text(command, &scratch), translation_folder(translation));
    return;
  }
  if (translation->tool || json_get(sent, "tool_response"))
    read_tool(translation);
  else
    translation_keep(translation);
  if (json_is_string(name, "Bash")) patch_read_in_command(translation, command);
}

/* `allow` and `updatedInput` are taken only together. */
static void fit_approval(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  struct buffer *input = &answer->values[FIELD_UPDATED_INPUT];
  if (answer->decision == DECISION_DENY) return;
  if (!input->size) {
    answer->decision = NO_DECISION;
  } else if (answer->decision != DECISION_ALLOW) {
    fit_refuse_rewrite(fitting, "takes a change only with an approval, which no hook gave");
  } else {
    buffer_free(input);
    tool_write_input(input, fitting->translation->tool, fitting->call->current, NULL);
  }
}

static void fit(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  if (fitting->call->type->traits & GUARDS_CALL) fit_approval(fitting);
  if (answer->decision != DECISION_DENY) return;
  if (!text_trim_unicode(buffer_text(&answer->reason)).size) buffer_add_string(&answer->reason, "Refused by a hook.");
  if (!text_is(text_of(fitting->call->type->name), "PreCompact")) return;
  answer->decision = NO_DECISION;
  answer_set(answer, FIELD_CONTINUE, TEXT("false"));
  answer_set_text(answer, FIELD_STOP_REASON, buffer_text(&answer->reason));
}

static void write_answer(struct answer *answer, struct call *call, struct output *output) {
  claude_client.write(answer, call, output);
  client_refuse_by_status(answer, call, output);
}

const struct client codex_client = {"codex",    "Codex CLI", events,      tools, .block_hides_output = true,
                                    read_event, fit,         write_answer};
