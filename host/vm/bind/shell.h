/* Parsed commands as Lua tables, for hook.shell, the handler key `command`, and the `command` of an effect. */
#pragma once

#include "shell/shell.h"

#include <lua.h>

/* One replacement in the script's text. The list is in the order of the text. */
struct shell_edit {
  struct text old, new;
  struct shell_edit *next;
};

/* A userdata that stands for a script in one Lua state. */
struct parsed_script {
  const struct shell_script *script;
  struct shell_edit *edits;
};

/* Its user values. */
enum {
  PARSED_KEPT = 1,  /* A list that keeps the script's memory and texts alive. */
  PARSED_TABLES,    /* The table of each command by its address, and the other way round. */
  PARSED_STRINGS,   /* Folders and inputs by address, since many commands may share a long one. */
  PARSED_METATABLE, /* Of the commands. */
  PARSED_VALUES = PARSED_METATABLE,
};

/* Pushes the userdata for a script that outlives the state. */
struct parsed_script *shell_push_script(lua_State *L, const struct shell_script *script);

/* Pushes the table for one command of the script at `parsed`. It is the same table each time. */
void shell_push_command(lua_State *L, int parsed, const struct shell_command *command);

/* Parses the string at `text`, and pushes the parsed script, which owns the result, and the list of its commands. Where
 * the result is NULL, the reason stands in place of the list. */
const struct shell_script *shell_push_commands(lua_State *L, int text, struct text folder, struct text work_tree);

/* Pushes `word`, quoted for Bash if it needs to be. */
void shell_push_quoted(lua_State *L, const char *word);

/* Pushes the metatable for the commands of the parsed script at `parsed`. */
void shell_push_methods(lua_State *L, int parsed);
