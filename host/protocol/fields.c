#include "protocol/fields.h"

static const struct shape decision = SHAPE_CHOICE("approve", "block");
static const struct shape permission_decision = SHAPE_CHOICE("allow", "deny", "ask", "defer");
static const struct shape behavior = SHAPE_CHOICE("allow", "deny");
static const struct shape action = SHAPE_CHOICE("accept", "decline", "cancel");

static const struct shape update_type =
    SHAPE_CHOICE("addRules", "replaceRules", "removeRules", "setMode", "addDirectories", "removeDirectories");
static const struct shape destination =
    SHAPE_CHOICE("userSettings", "projectSettings", "localSettings", "session", "cliArg");
static const struct shape mode = SHAPE_CHOICE("default", "acceptEdits", "bypassPermissions", "plan", "dontAsk", "auto");
static const struct shape rule_behavior = SHAPE_CHOICE("allow", "deny", "ask");
static const struct shape_member rule_members[] = {
    {"toolName", &shape_string, true, NULL},
    {"ruleContent", &shape_string, false, NULL},
    {0},
};
static const struct shape rule = {.type = JSON_OBJECT, .members = rule_members};
static const struct shape rules = {.type = JSON_ARRAY, .items = &rule};
static const struct shape_member update_members[] = {
    {"type", &update_type, true, NULL},
    {"rules", &rules, true, "addRules replaceRules removeRules"},
    {"behavior", &rule_behavior, true, "addRules replaceRules removeRules"},
    {"mode", &mode, true, "setMode"},
    {"directories", &shape_strings, true, "addDirectories removeDirectories"},
    {"destination", &destination, true, NULL},
    {0},
};
static const struct shape update = {.type = JSON_OBJECT, .members = update_members};
static const struct shape updates = {.type = JSON_ARRAY, .items = &update};

const struct field_info fields[FIELD_COUNT] = {
    [FIELD_CONTINUE] = {"continue", &shape_boolean},
    [FIELD_STOP_REASON] = {"stopReason", &shape_string},
    [FIELD_SUPPRESS_OUTPUT] = {"suppressOutput", &shape_boolean},
    [FIELD_DECISION] = {"decision", &decision},
    [FIELD_REASON] = {"reason", &shape_string},
    [FIELD_SYSTEM_MESSAGE] = {"systemMessage", &shape_string},
    [FIELD_TERMINAL_SEQUENCE] = {"terminalSequence", &shape_string},

    [FIELD_PERMISSION_DECISION] = {"permissionDecision", &permission_decision},
    [FIELD_PERMISSION_DECISION_REASON] = {"permissionDecisionReason", &shape_string},
    [FIELD_BEHAVIOR] = {"behavior", &behavior},
    [FIELD_MESSAGE] = {"message", &shape_string},
    [FIELD_INTERRUPT] = {"interrupt", &shape_boolean},
    [FIELD_UPDATED_INPUT] = {"updatedInput", &shape_object},
    [FIELD_UPDATED_PERMISSIONS] = {"updatedPermissions", &updates},
    [FIELD_ADDITIONAL_CONTEXT] = {"additionalContext", &shape_string},
    [FIELD_INITIAL_USER_MESSAGE] = {"initialUserMessage", &shape_string},
    [FIELD_SESSION_TITLE] = {"sessionTitle", &shape_string},
    [FIELD_WATCH_PATHS] = {"watchPaths", &shape_strings},
    [FIELD_RELOAD_SKILLS] = {"reloadSkills", &shape_boolean},
    [FIELD_SUPPRESS_ORIGINAL_PROMPT] = {"suppressOriginalPrompt", &shape_boolean},
    [FIELD_RETRY] = {"retry", &shape_boolean},
    [FIELD_UPDATED_TOOL_OUTPUT] = {"updatedToolOutput", &shape_anything},
    [FIELD_UPDATED_MCP_TOOL_OUTPUT] = {"updatedMCPToolOutput", &shape_anything},
    [FIELD_CLASSIFIER_CONTEXT] = {"classifierContext", &shape_string},
    [FIELD_ACTION] = {"action", &action},
    [FIELD_CONTENT] = {"content", &shape_object},
    [FIELD_DISPLAY_CONTENT] = {"displayContent", &shape_string},
    [FIELD_WORKTREE_PATH] = {"worktreePath", &shape_string},

    [FIELD_DENY] = {"deny", &shape_string},
    [FIELD_BLOCK] = {"block", &shape_string},
    [FIELD_ASK] = {"ask", &shape_string},
    [FIELD_ALLOW] = {"allow", &shape_string}, /* or true */
    [FIELD_RULE] = {"rule", &shape_string},
    [FIELD_EXCEPTION] = {"exception", &shape_string},
    [FIELD_CONTEXT] = {"context", &shape_string},
    [FIELD_REWRITE] = {"rewrite", &shape_anything},
    [FIELD_EXTRA] = {"extra", &shape_object},
};

enum field field_named(struct text name) {
  enum field field = 0;
  while (field < FIELD_COUNT && !text_is(name, fields[field].name)) field++;
  return field;
}
