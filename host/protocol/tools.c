#include "protocol/tools.h"

#include <string.h>

/* Copilot CLI uses Claude Code's names for its tools, with `path`, `file_text` and `new_str` as their fields. */
#define THE_FILE(access) "file_path path", TOOL_FIELD_FILE, access

const struct tool_type tool_types[] = {
    /* Shells. */
    {"Bash",
     .fields = {{"command", TOOL_FIELD_SCRIPT}, {"dangerouslyDisableSandbox allowed_domains", TOOL_FIELD_UNSANDBOXES}},
     .other_fields = "timeout description run_in_background", .language = TOOL_BASH},
    {"Monitor",
     .fields = {{"command", TOOL_FIELD_SCRIPT}, {"allowed_domains", TOOL_FIELD_UNSANDBOXES}, {"ws", TOOL_FIELD_SENDS}},
     .other_fields = "description timeout_ms", .language = TOOL_BASH},
    {"PowerShell", .fields = {{"command", TOOL_FIELD_SCRIPT}, {"dangerouslyDisableSandbox", TOOL_FIELD_UNSANDBOXES}},
     .language = TOOL_UNREADABLE},

    /* Files. An edit also reads, as it shows the lines around it. */
    {"Read", TOOL_NEEDS_PATH, .fields = {{THE_FILE(TOOL_READS)}}, .other_fields = "offset limit pages allow_large"},
    {"Write", TOOL_NEEDS_PATH, .fields = {{THE_FILE(TOOL_WRITES)}, {"content file_text", TOOL_FIELD_CONTENT}}},
    {"Edit", TOOL_NEEDS_PATH,
     .fields = {{THE_FILE(TOOL_READS | TOOL_WRITES)},
                {"new_string new_str", TOOL_FIELD_CONTENT},
                {"patch_action", TOOL_FIELD_DELETES, .value = "delete"}},
     .other_fields = "old_string replace_all"},
    {"MultiEdit", TOOL_NEEDS_PATH,
     .fields = {{THE_FILE(TOOL_READS | TOOL_WRITES)}, {"edits new_string", TOOL_FIELD_CONTENT}}},
    {"NotebookEdit", TOOL_NEEDS_PATH,
     .fields = {{"notebook_path", TOOL_FIELD_FILE, TOOL_WRITES}, {"new_source", TOOL_FIELD_CONTENT}},
     .other_fields = "cell_id cell_type edit_mode"},
    {"Grep", TOOL_SEARCHES, .fields = {{"path", TOOL_FIELD_FOLDER, TOOL_READS}, {"glob", TOOL_FIELD_FILTER}},
     .other_fields = "pattern output_mode -A -B -C context -n -i -o type head_limit offset multiline"},
    {"Glob", TOOL_SEARCHES, .fields = {{"path", TOOL_FIELD_FOLDER, TOOL_LISTS}, {"pattern", TOOL_FIELD_PATTERN}}},
    {"list_directory", TOOL_NEEDS_PATH, .fields = {{"path", TOOL_FIELD_FILE, TOOL_LISTS}}}, /* of Gemini CLI */

    /* Worktrees. */
    {"EnterWorktree", TOOL_DOES_MORE, .fields = {{"path", TOOL_FIELD_FILE, TOOL_LISTS}}, .other_fields = "name"},
    {"ExitWorktree", TOOL_DOES_MORE, .fields = {{"discard_changes", TOOL_FIELD_DESTROYS, .resource = "git:worktree"}},
     .other_fields = "action"},

    /* Other machines. */
    {"WebFetch", TOOL_SENDS, .other_fields = "url prompt offset"},
    {"WebSearch", TOOL_SENDS, .other_fields = "query allowed_domains blocked_domains"},
    {"PushNotification", TOOL_SENDS, .other_fields = "message status"},
    {"RemoteTrigger", TOOL_SENDS | TOOL_DOES_MORE, .other_fields = "action trigger_id session_id cursor body"},
    {"Artifact", TOOL_SENDS | TOOL_DOES_MORE,
     .fields = {{"file_path file_paths", TOOL_FIELD_FILE, TOOL_READS},
                {"out_dir", TOOL_FIELD_FOLDER, TOOL_WRITES},
                {"force", TOOL_FIELD_DESTROYS, .resource = "artifact:version"},
                {"action", TOOL_FIELD_DESTROYS, .resource = "artifact:asset", .value = "delete_asset"}},
     .other_fields = "favicon icon limit page_token search scope title description label url prompt pin asset_id "
                     "after origin capabilities contract"},
    {"Projects", TOOL_SENDS | TOOL_DOES_MORE,
     .fields = {{"local_path", TOOL_FIELD_FILE, TOOL_READS},
                {"method", TOOL_FIELD_DESTROYS, .resource = "project:document", .value = "project_delete"}},
     .other_fields = "path content present_to_user query n"},

    /* These start or stop other work. */
    {"Agent", TOOL_DOES_MORE, .former_name = "Task",
     .other_fields = "description prompt subagent_type model effort run_in_background name team_name mode isolation"},
    {"Skill", .traits = TOOL_DOES_MORE},
    {"Workflow", TOOL_DOES_MORE, .fields = {{"scriptPath", TOOL_FIELD_FILE, TOOL_READS}},
     .other_fields = "script name description title args resumeFromRunId"},
    {"TaskStop", TOOL_DOES_MORE, .other_fields = "task_id shell_id"},
    {"CronCreate", TOOL_DOES_MORE, .other_fields = "cron prompt recurring durable"},
    {"CronDelete", TOOL_DOES_MORE, .other_fields = "id"},
    {"ScheduleWakeup", TOOL_DOES_MORE, .other_fields = "delaySeconds reason prompt stop noop"},

    /* What an MCP server does is its own affair. */
    {"ListMcpResourcesTool", TOOL_DOES_MORE, .other_fields = "server"},
    {"ReadMcpResourceTool", TOOL_DOES_MORE, .other_fields = "server uri"},
    {"ReadMcpResourceDirTool", TOOL_DOES_MORE, .other_fields = "server uri"},
    {"RefreshMcpTools", TOOL_DOES_MORE, .other_fields = "server"},

    /* These put a question to the user, which an approval would answer in their place. */
    {"AskUserQuestion", TOOL_DOES_MORE, .other_fields = "questions answers annotations metadata"},
    {"ExitPlanMode", TOOL_DOES_MORE, .other_fields = "allowedPrompts"},
    {"ProposeGoal", TOOL_DOES_MORE, .other_fields = "condition ask_user"},
    {"ProposeSkills", TOOL_DOES_MORE, .other_fields = "proposals"},
    {"OfferChromeSetup", TOOL_DOES_MORE, .other_fields = "reason"},
    {"ShowOnboardingRolePicker", .traits = TOOL_DOES_MORE},

    /* These keep to the conversation. */
    {"TodoWrite", .other_fields = "todos"},
    {"TaskCreate", .other_fields = "subject description activeForm metadata"},
    {"TaskUpdate",
     .other_fields = "taskId subject description activeForm status addBlocks addBlockedBy owner metadata"},
    {"TaskGet", .other_fields = "taskId"},
    {"ReportFindings", .other_fields = "level findings"},
    {.name = "TaskList"},
    {.name = "CronList"},
    {.name = "EnterPlanMode"},
    {.name = "ReadNotifications"},
    {0},
};

const struct tool_type *tool_type_named(const char *name) {
  for (const struct tool_type *type = tool_types; type->name; type++)
    if (strcmp(type->name, name) == 0) return type;
  return NULL;
}
