#include "protocol/events.h"

#include "base/memory.h"
#include "base/spelling.h"

#define CONTEXT HAS(ADDITIONAL_CONTEXT)
#define PERMISSION (HAS(PERMISSION_DECISION) | HAS(PERMISSION_DECISION_REASON))

#define TOOL "tool_name tool_input:table "
#define TOOL_CALL TOOL "tool_use_id mcp_server?:table "
#define STOP "stop_hook_active:boolean last_assistant_message? background_tasks?:table[] session_crons?:table[] "
#define TASK "task_id task_subject task_description?"
#define SWITCH "from_model to_model requested_model? source context_tokens?:integer prompt_cache_warm?:boolean"

const struct event_type event_types[] = {
    {"SessionStart", "source", CANNOT_REFUSE, 0,
     CONTEXT | HAS(INITIAL_USER_MESSAGE) | HAS(SESSION_TITLE) | HAS(WATCH_PATHS) | HAS(RELOAD_SKILLS),
     .input = "source:\"startup\"|\"resume\"|\"clear\"|\"compact\"|\"fork\" session_title? context_tokens?:integer "
              "seconds_since_last_response?:number prompt_cache_likely_expired?:boolean"},
    {"Setup", "trigger", CANNOT_REFUSE, 0, CONTEXT, .input = "trigger:\"init\"|\"maintenance\""},
    {"SessionEnd", "reason", CANNOT_REFUSE, .client_timeout = 1500 * MILLISECOND, .input = "reason"},
    {"UserPromptSubmit", NULL, BY_BLOCK, 0, CONTEXT | HAS(SESSION_TITLE) | HAS(SUPPRESS_ORIGINAL_PROMPT),
     .client_timeout = 30 * SECOND, .input = "prompt source? session_title? attachments?:table[]"},
    {"UserPromptExpansion", "command_name", BY_BLOCK, 0, CONTEXT | HAS(SUPPRESS_ORIGINAL_PROMPT),
     .input = "expansion_type command_name command_args command_source? prompt"},
    {"PreToolUse", "tool_name", BY_PERMISSION, GUARDS_CALL | DEFERS | REWRITES_INPUT,
     PERMISSION | HAS(UPDATED_INPUT) | CONTEXT, .input = TOOL_CALL},
    {"PermissionRequest", "tool_name", BY_BEHAVIOR, REWRITES_INPUT,
     HAS(BEHAVIOR) | HAS(MESSAGE) | HAS(INTERRUPT) | HAS(UPDATED_INPUT) | HAS(UPDATED_PERMISSIONS),
     .input = TOOL "permission_suggestions?:table[]"},
    {"PermissionDenied", "tool_name", CANNOT_REFUSE, 0, HAS(RETRY), .input = TOOL_CALL "reason"},
    {"PostToolUse", "tool_name", BY_BLOCK, REWRITES_OUTPUT | SLOW_HANDLERS,
     CONTEXT | HAS(UPDATED_TOOL_OUTPUT) | HAS(UPDATED_MCP_TOOL_OUTPUT) | HAS(CLASSIFIER_CONTEXT),
     .input = TOOL_CALL "tool_response:any duration_ms?:integer"},
    {"PostToolUseFailure", "tool_name", BY_BLOCK, 0, CONTEXT,
     .input = TOOL_CALL "error is_interrupt?:boolean duration_ms?:integer"},
    {"PostToolBatch", NULL, BY_BLOCK, 0, CONTEXT, .input = "tool_calls:table[]"},
    {"PreSkillShellCommand", "tool_name", BY_PERMISSION, GUARDS_CALL | DEFERS | BORROWS_GUARDS,
     PERMISSION | HAS(UPDATED_INPUT), .input = TOOL_CALL "command_name command_source invoked_by", .since = "2.1.332"},
    {"Stop", NULL, BY_BLOCK, KEEPS_GOING | COUNTS_BLOCKS | SLOW_HANDLERS, CONTEXT, .input = STOP},
    {"StopFailure", "error", CANNOT_REFUSE, NARROW_MATCHER, .input = "error last_assistant_message? error_details?"},
    {"Interrupt", "source", CANNOT_REFUSE, .input = "source reason via?", .since = "2.1.335"},
    {"SubagentStart", "agent_type", CANNOT_REFUSE, 0, CONTEXT, .input = "agent_id agent_type"},
    {"SubagentStop", "agent_type", BY_BLOCK, KEEPS_GOING | COUNTS_BLOCKS | SLOW_HANDLERS, CONTEXT,
     .input = STOP "agent_id agent_type agent_transcript_path"},
    {"TaskCreated", NULL, BY_BLOCK, .input = TASK},
    {"TaskCompleted", NULL, BY_BLOCK, .input = TASK},
    {"TeammateIdle", NULL, BY_BLOCK, KEEPS_GOING, .input = "teammate_name team_name"},
    {"PreCompact", "trigger", BY_BLOCK, PLAIN_CONTEXT, CONTEXT,
     .input = "trigger:\"manual\"|\"auto\" custom_instructions?"},
    {"PostCompact", "trigger", CANNOT_REFUSE, .input = "trigger:\"manual\"|\"auto\" compact_summary"},
    {"PreModelSwitch", "to_model", BY_PERMISSION, 0, PERMISSION, .input = SWITCH, .since = "2.1.251"},
    {"PostModelSwitch", "to_model", CANNOT_REFUSE, 0, CONTEXT, .input = SWITCH, .since = "2.1.251"},
    {"Elicitation", "mcp_server_name", BY_BLOCK, 0, HAS(ACTION) | HAS(CONTENT),
     .input = "mcp_server_name message mode? requested_schema?:table url?"},
    {"ElicitationResult", "mcp_server_name", BY_BLOCK, 0, HAS(ACTION) | HAS(CONTENT),
     .input = "mcp_server_name mode? action content?:table"},
    {"Notification", "notification_type", CANNOT_REFUSE, 0, CONTEXT, .input = "message notification_type title?"},
    {"MessageDisplay", NULL, CANNOT_REFUSE, 0, HAS(DISPLAY_CONTENT), .client_timeout = 10 * SECOND,
     .input = "turn_id message_id index:integer final:boolean delta"},
    {"InstructionsLoaded", "load_reason", CANNOT_REFUSE,
     .input = "file_path memory_type load_reason trigger_file_path?"},
    {"ConfigChange", "source", BY_BLOCK, .input = "source file_path?"},
    {"CwdChanged", NULL, CANNOT_REFUSE, 0, HAS(WATCH_PATHS), .input = "old_cwd new_cwd"},
    {"FileChanged", "file_path", CANNOT_REFUSE, NARROW_MATCHER, HAS(WATCH_PATHS),
     .input = "file_path event:\"change\"|\"add\"|\"unlink\""},
    {"DirectoryAdded", "source", CANNOT_REFUSE, .input = "directory source"},
    {"WorktreeCreate", NULL, BY_EXIT, 0, HAS(WORKTREE_PATH), .input = "name"},
    {"WorktreeRemove", NULL, CANNOT_REFUSE, .input = "worktree_path"},
    {0},
};

const struct event_type *event_type_named(struct text name) {
  for (const struct event_type *type = event_types; type->name; type++)
    if (spelling_same(name, text_of(type->name))) return type;
  return NULL;
}

const struct event_type *event_type_unknown(const char *name) {
  struct event_type *type = memory_zeroed(1, sizeof *type);
  *type = (struct event_type){name, NULL, BY_BLOCK, 0, CONTEXT, .input = ""};
  return type;
}

const struct event_type *event_type_for(const char *name) {
  const struct event_type *type = event_type_named(text_of(name));
  return type ? type : event_type_unknown(name);
}

field_set event_type_fields(const struct event_type *type) {
  field_set set = type->specific | (FIELD_BIT(FIRST_SPECIFIC_FIELD) - 1) | HAS(EXTRA);
  if (type->refusal != CANNOT_REFUSE) set |= HAS(DENY) | HAS(BLOCK);
  if (type->refusal == BY_PERMISSION || type->refusal == BY_BEHAVIOR)
    set |= HAS(ASK) | HAS(ALLOW) | HAS(RULE) | HAS(EXCEPTION);
  if (type->specific & CONTEXT) set |= HAS(CONTEXT);
  if (type->traits & TAKES_REWRITES) set |= HAS(REWRITE);
  return set;
}
