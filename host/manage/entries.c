/* luahook.native.entries: the host's own reading of an entry in an agent's settings. */
#include "base/memory.h"
#include "directory/entry.h"
#include "manage/natives.h"
#include "vm/bind/shell.h"
#include "vm/stack.h"
#include "json/scan.h"

#include <stdlib.h>

/* The texts belong to the table at `index`. */
static struct shell_pairs read_variables(lua_State *L, int index) {
  struct shell_pairs variables = {0};
  luaL_checktype(L, index, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    variables.items = memory_extend(variables.items, variables.count, sizeof *variables.items);
    variables.items[variables.count++] = (struct shell_pair){stack_text(L, -2), stack_text(L, -1)};
  }
  return variables;
}

static void set_text(lua_State *L, const char *name, struct text text) {
  stack_push_text(L, text);
  lua_setfield(L, -2, name);
}

static void set_argv(lua_State *L, const struct names *argv) {
  if (!argv->count) return;
  lua_newtable(L);
  for (size_t i = 0; i < argv->count; i++) {
    lua_pushstring(L, argv->items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "argv");
}

static void set_flags(lua_State *L, struct shell_pairs flags) {
  lua_newtable(L);
  for (size_t i = 0; i < flags.count; i++) {
    stack_push_text(L, flags.items[i].name);
    if (flags.items[i].value.data)
      stack_push_text(L, flags.items[i].value);
    else
      lua_pushboolean(L, true);
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, "flags");
}

static void push_commands(lua_State *L, int parsed, const struct shell_script *script) {
  lua_newtable(L);
  for (size_t i = 0; script && i < script->commands.count; i++) {
    shell_push_command(L, parsed, script->commands.items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void push_run(lua_State *L, int parsed, const struct entry *entry) {
  lua_newtable(L);
  set_argv(L, &entry->argv);
  shell_push_command(L, parsed, entry->command);
  lua_setfield(L, -2, "command");
  set_text(L, "program", entry->program);
  stack_set_boolean(L, "names_luahook", entry->names_luahook);
  set_flags(L, entry->flags);
  set_text(L, "given", entry->given);
  stack_set_string(L, "directory", entry->directory);
}

static int entries_read(lua_State *L) {
  struct text text = stack_check_text(L, 1);
  char *project = text_copy(stack_check_text(L, 2)); /* the commands point into it */
  struct entry_context context = {project, read_variables(L, 3), .needs_script = true};
  struct json *source = json_parse(text, NULL);
  struct entry entry;
  bool found = entry_recognise(source, &context, &entry);
  free(source);
  free(context.variables.items);
  shell_push_script(L, entry.script);
  int parsed = lua_gettop(L);
  push_commands(L, parsed, entry.script);
  if (found) push_run(L, parsed, &entry);
  return found ? 2 : 1;
}

int open_entries(lua_State *L) {
  static const luaL_Reg functions[] = {{"read", entries_read}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
