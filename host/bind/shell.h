/* A parsed script on the Lua stack, for hook.shell and the handler key `command`. */
#pragma once

#include "shell/shell.h"

#include <lua.h>

/* One replacement in the script's text. The list is in the order of the text. */
struct shell_edit {
  struct text old, new;
  struct shell_edit *next;
};

/* A userdata. Its user value is a list that keeps the script's memory and texts alive. */
struct parsed_script {
  const struct shell_script *script;
  struct shell_edit *edits;
};

/* Parses the string at `text`, and pushes the parsed script, which owns the result, and the list of its commands. Where
 * the result is NULL, the reason stands in place of the list. */
const struct shell_script *shell_push_commands(lua_State *L, int text, struct text folder, struct text work_tree);

/* Pushes `word`, quoted for Bash if it needs to be. */
void shell_push_quoted(lua_State *L, const char *word);

/* Pushes the metatable for the commands of the parsed script at `parsed`. */
void shell_push_methods(lua_State *L, int parsed);
