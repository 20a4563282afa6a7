/* Gemini CLI, which has its own names for most events, tools and fields. */
#include "protocol/clients/fit.h"

#include "os/file.h"
#include "protocol/clients/gemini_path.h"
#include "json/write.h"

#include <ctype.h>
#include <stdlib.h>

#define FULL (HAS(CONTINUE) | HAS(STOP_REASON) | HAS(DENY) | HAS(EXTRA))

/* The client knows `ask`, but does not document it, and without a terminal it ends the session in silence. */
static const struct client_event events[] = {
    {"PreToolUse", FULL | HAS(REWRITE), "BeforeTool"},
    {"PostToolUse", FULL | HAS(CONTEXT), "AfterTool"},
    {"PostToolUseFailure", FULL | HAS(CONTEXT), "AfterTool"},
    {"UserPromptSubmit", FULL | HAS(CONTEXT), "BeforeAgent"},
    {"Stop", FULL, "AfterAgent"},
    {"PreCompact", 0, "PreCompress"},
    {"SessionStart", HAS(CONTEXT)},
    {"SessionEnd", 0},
    {"Notification", 0},
    {NULL, FULL | HAS(CONTEXT)},
};

static const struct tool tools[] = {
    {"run_shell_command", "Bash", NULL, {{"is_background", "run_in_background"}}},
    {"read_file", "Read", "file_path"},
    {"read_many_files", "Read"},
    {"write_file", "Write", "file_path"},
    {"replace", "Edit", "file_path", {{"allow_multiple", "replace_all"}}},
    {"grep_search", "Grep", "dir_path", {{"dir_path", "path"}, {"include_pattern", "glob"}}},
    {"search_file_content", "Grep", "dir_path", {{"dir_path", "path"}, {"include_pattern", "glob"}}},
    {"glob", "Glob", "dir_path", {{"dir_path", "path"}}},
    {"list_directory", "list_directory", "dir_path", {{"dir_path", "path"}}},
    {"web_fetch", "WebFetch"},
    {"google_web_search", "WebSearch"},
    {"invoke_agent", "Agent", NULL, {{"agent_name", "subagent_type"}}},
    {"activate_skill", "Skill", NULL, {{"name", "skill"}}},
    {0},
};

static bool is_tool(const struct translation *translation, const char *own_name) {
  return translation->tool && text_is(text_of(translation->tool->own_name), own_name);
}

static const struct json *sent_input(const struct translation *translation, const char *name) {
  return json_get(json_get(translation->sent, "tool_input"), name);
}

static const char *event_name(const struct json *sent) {
  if (json_type(json_get(json_get(sent, "tool_response"), "error")) == JSON_OBJECT) return "PostToolUseFailure";
  return client_event_name(&gemini_client, json_copy_string(json_get(sent, "hook_event_name")));
}

static struct text tool_name(const struct translation *translation, struct buffer *scratch) {
  const struct json *mcp = json_get(translation->sent, "mcp_context");
  if (translation->tool) return text_of(translation->tool->name);
  if (json_type(mcp) != JSON_OBJECT) return json_text(json_get(translation->sent, "tool_name"), scratch);
  buffer_add_string(scratch, "mcp__");
  json_add_text(scratch, json_get(mcp, "server_name"));
  buffer_add_string(scratch, "__");
  json_add_text(scratch, json_get(mcp, "tool_name"));
  return buffer_text(scratch);
}

static void write_response(struct buffer *event, const struct json *response, struct text name) {
  const struct json *error = json_get(response, "error"), *output = json_get(response, "llmContent");
  if (json_type(error) == JSON_OBJECT) {
    json_write_source_member(event, "error", json_source(json_get(error, "message")));
  } else if (response) {
    json_write_key(event, "tool_response");
    tool_read_output(event, name, output ? output : response);
  }
}

/* All of a tool event but its input, which comes next. */
static struct buffer begin_tool_event(const struct translation *translation) {
  static const char *const replaced[] = {"hook_event_name", "cwd", "tool_name", "tool_input", "tool_response", NULL};
  struct buffer event = translation_begin(translation, replaced), scratch = {0}, folder = {0};
  json_write_text_member(&event, "hook_event_name", text_of(event_name(translation->sent)));
  json_add_text(&folder, is_tool(translation, "run_shell_command") ? sent_input(translation, "dir_path") : NULL);
  const char *cwd = translation_folder(translation);
  json_write_text_member(&event, "cwd", text_of(folder.size ? tool_file(cwd, buffer_text(&folder), "") : cwd));
  struct text name = tool_name(translation, &scratch);
  translation_name_tool(translation, &event, name);
  write_response(&event, json_get(translation->sent, "tool_response"), name);
  json_write_key(&event, "tool_input");
  return event;
}

/* Adds the event for one of the files or addresses in a call. False once no more should follow. */
static bool add_part(struct translation *translation, const char *key, struct text value) {
  struct buffer event = begin_tool_event(translation);
  buffer_add_byte(&event, '{');
  json_write_text_member(&event, key, value);
  json_write_source_member(&event, "prompt", json_source(sent_input(translation, "prompt")));
  buffer_add_byte(&event, '}');
  translation->split = true;
  /* A result cannot be divided among the parts, so it is shown once. */
  return translation_add(translation, &event) && !json_get(translation->sent, "tool_response");
}

static void read_files(struct translation *translation) {
  const char *folder = translation_folder(translation);
  SHAPE_EACH_STRING(path, sent_input(translation, "include")) {
    if (!add_part(translation, "file_path", text_of(gemini_path_read(folder, path)))) return;
  }
}

/* The addresses to fetch are words of the prompt. */
static void read_addresses(struct translation *translation) {
  struct buffer prompt = {0};
  json_add_text(&prompt, sent_input(translation, "prompt"));
  for (size_t i = 0; i < prompt.size; i++)
    if (isspace((unsigned char)prompt.data[i])) prompt.data[i] = ' ';
  for (struct text rest = buffer_text(&prompt), word; text_split(&rest, ' ', &word);)
    if (text_contains(word, "://") && !add_part(translation, "url", word)) return;
}

static void read_tool(struct translation *translation) {
  if (is_tool(translation, "read_many_files")) read_files(translation);
  if (is_tool(translation, "web_fetch")) read_addresses(translation);
  if (translation->count) return;
  const struct json *input = json_get(translation->sent, "tool_input"),
                    *path = tool_path(translation->tool, input, false);
  struct buffer event = begin_tool_event(translation);
  tool_read_input(&event, translation->tool, input,
                  path ? gemini_path_read(translation_folder(translation), path) : NULL);
  translation_add(translation, &event);
}

/* One tool call after a block resets `stop_hook_active`, so only the prompt itself can tell `max_blocks` the turn. */
static void write_turn(struct buffer *event, const struct json *sent) {
  json_write_source_member(event, "last_assistant_message", json_source(json_get(sent, "prompt_response")));
  json_write_source_member(event, "prompt_id", TEXT("\""));
  buffer_add_hash(event, text_hash(json_source(json_get(sent, "prompt"))));
  buffer_add_byte(event, '"');
}

static void read_event(struct translation *translation) {
  static const char *const replaced[] = {"hook_event_name", "prompt_response", "notification_type", NULL};
  const struct json *sent = translation->sent, *notification = json_get(sent, "notification_type");
  translation->session_folder = translation_folder(translation);
  if (json_get(sent, "tool_name")) {
    read_tool(translation);
    return;
  }
  struct buffer event = translation_begin(translation, replaced);
  struct text name = text_of(event_name(sent));
  json_write_text_member(&event, "hook_event_name", name);
  if (text_is(name, "Stop")) write_turn(&event, sent);
  json_write_source_member(&event, "notification_type",
                           json_is_string(notification, "ToolPermission") ? TEXT("\"permission_prompt\"")
                                                                          : json_source(notification));
  translation_add(translation, &event);
}

static bool drops_a_field(const struct call *call) {
  bool drops = false;
  JSON_EACH_KEY(key, call->original) {
    char *name = json_copy_string(key);
    drops = drops || !json_get(call->current, name);
    free(name);
  }
  return drops;
}

/* Given a relative path to no file, `replace` edits any file whose path ends that way, which no handler has seen. */
static bool would_search(const struct fitting *fitting) {
  const struct translation *translation = fitting->translation;
  if (!is_tool(translation, "replace") || json_is_string(sent_input(translation, "old_string"), "")) return false;
  if (text_starts_with(json_source(sent_input(translation, "file_path")), "\"/")) return false;
  const char *file = json_copy_string(json_get(fitting->call->original, "file_path"));
  return file && !file_exists(file);
}

/* The client documents that new input is merged with the old, but puts it in its place. The whole suits both. */
static void fit_input(struct fitting *fitting) {
  const struct call *call = fitting->call;
  const struct tool *tool = fitting->translation->tool;
  struct buffer *input = &fitting->answer->values[FIELD_UPDATED_INPUT];
  if (!input->size && !would_search(fitting)) return;
  if (drops_a_field(call)) fit_refuse_rewrite(fitting, "may put back a field that was taken out");
  buffer_free(input);
  tool_write_input(input, tool, call->current, gemini_path_write(tool_path(tool, call->current, true)));
}

static void fit(struct fitting *fitting) {
  struct answer *answer = fitting->answer;
  if (answer->decision != DECISION_DENY) {
    if (fitting->call->type->traits & GUARDS_CALL) fit_input(fitting);
    return;
  }
  /* Context is not read beside a refusal. */
  buffer_add_line(&answer->reason, buffer_text(&answer->context));
  buffer_free(&answer->context);
}

static void write_specific(struct buffer *out, const struct answer *answer, const char *name) {
  const struct buffer *input = &answer->values[FIELD_UPDATED_INPUT];
  if (!input->size && !answer->context.size && !answer->extra.size) return;
  const char *own_name = client_event(&gemini_client, name)->own_name;
  json_write_key(out, "hookSpecificOutput");
  buffer_add(out, answer->extra.size ? (struct text){answer->extra.data, answer->extra.size - 1} : TEXT("{"));
  json_write_text_member(out, "hookEventName", text_of(own_name ? own_name : name));
  json_write_source_member(out, "tool_input", buffer_text(input));
  json_write_text_member(out, "additionalContext", buffer_text(&answer->context));
  buffer_add_byte(out, '}');
}

static void write_answer(struct answer *answer, struct call *call, struct output *output) {
  struct buffer *out = &output->out;
  buffer_add_byte(out, '{');
  json_write_source_member(out, "continue", buffer_text(&answer->values[FIELD_CONTINUE]));
  json_write_source_member(out, "stopReason", buffer_text(&answer->values[FIELD_STOP_REASON]));
  if (answer->decision == DECISION_DENY) {
    json_write_text_member(out, "decision", TEXT("deny"));
    json_write_text_member(out, "reason", buffer_text(&answer->reason));
  }
  json_write_text_member(out, "systemMessage", buffer_text(&answer->message));
  write_specific(out, answer, call->type->name);
  if (out->size == 1)
    buffer_resize(out, 0);
  else
    buffer_add_byte(out, '}');
  client_refuse_by_status(answer, call, output);
}

const struct client gemini_client = {"gemini",
                                     "Gemini CLI",
                                     events,
                                     tools,
                                     .block_hides_output = true,
                                     read_event,
                                     fit,
                                     write_answer,
                                     .always_runs_bash = true};
