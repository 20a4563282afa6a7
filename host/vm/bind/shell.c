/* hook.shell */
#include "vm/bind/shell.h"

#include "os/path.h"
#include "shell/span.h"
#include "vm/bind/descriptions.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <stdlib.h>

/* A command's table while it is filled in. The fields of type int are places on the stack. */
struct building {
  lua_State *L;
  const struct shell_script *script;
  int strings;
};

static void set_text(lua_State *L, const char *name, struct text text) {
  stack_push_text(L, text);
  lua_setfield(L, -2, name);
}

static void set_shared_text(const struct building *building, const char *name, struct text text) {
  lua_State *L = building->L;
  if (lua_rawgetp(L, building->strings, text.data) == LUA_TNIL || lua_rawlen(L, -1) != text.size) {
    lua_pop(L, 1);
    stack_push_text(L, text);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, building->strings, text.data);
  }
  lua_setfield(L, -2, name);
}

static void set_if(lua_State *L, const char *name, bool value) {
  if (value) stack_set_boolean(L, name, true);
}

static void set_pairs(lua_State *L, const char *name, struct shell_pairs pairs) {
  lua_createtable(L, 0, (int)pairs.count);
  for (size_t i = 0; i < pairs.count; i++) {
    stack_push_text(L, pairs.items[i].name);
    stack_push_text(L, pairs.items[i].value);
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, name);
}

/* Notes in the command at `table` what is special about a word. */
static void note_word(const struct building *building, int table, const struct shell_word *word) {
  lua_State *L = building->L;
  if (word->computed) {
    lua_pushboolean(L, true);
    lua_setfield(L, table, "unknown");
  }
  if (word->glob) {
    luaL_getsubtable(L, table, "globs");
    stack_push_text(L, word->text);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
}

static void set_words(const struct building *building, const struct shell_command *command) {
  lua_State *L = building->L;
  int table = lua_gettop(L);
  lua_createtable(L, (int)command->words.count, 0);
  for (size_t i = 0; i < command->words.count; i++) {
    stack_push_text(L, command->words.items[i].text);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
    note_word(building, table, &command->words.items[i]);
  }
  lua_createtable(L, (int)command->operands.count, 0);
  for (size_t i = 0; i < command->operands.count; i++) {
    lua_rawgeti(L, -2, (lua_Integer)command->operands.items[i] + 1);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, table, "operands");
  lua_setfield(L, table, "words");
}

static void set_redirects(const struct building *building, struct shell_redirects redirects) {
  lua_State *L = building->L;
  int table = lua_gettop(L);
  lua_createtable(L, (int)redirects.count, 0);
  for (size_t i = 0; i < redirects.count; i++) {
    const struct shell_redirect *redirect = &redirects.items[i];
    lua_createtable(L, 0, 4);
    stack_set_string(L, "operator", redirect->symbol);
    if (redirect->descriptor.size) set_text(L, "descriptor", redirect->descriptor);
    set_shared_text(building, "target", redirect->target.text);
    set_if(L, "reads", redirect->reads_file);
    set_if(L, "writes", redirect->writes_file);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
    note_word(building, table, &redirect->target);
  }
  lua_setfield(L, table, "redirects");
}

static void set_span(const struct building *building, const struct shell_command *command) {
  struct text written = command->written;
  if (!shell_locate(building->script, command->source, &written, NULL, NULL)) return;
  lua_Integer before = written.data - building->script->source.text.data;
  stack_set_integer(building->L, "first", before + 1);
  stack_set_integer(building->L, "last", before + (lua_Integer)written.size);
}

/* The fields that lead to other commands are filled in on first use, by shell_command.c. */
static void push_fields(const struct building *building, const struct shell_command *command) {
  lua_State *L = building->L;
  lua_createtable(L, 0, 16);
  stack_set_integer(L, "index", (lua_Integer)command->index + 1);
  if (command->program.size) set_text(L, "program", command->program);
  set_words(building, command);
  set_redirects(building, command->redirects);
  set_pairs(L, "assignments", command->assignments);
  if (command->settings.count) set_pairs(L, "settings", command->settings);
  if (text_known(command->folder)) set_shared_text(building, "folder", command->folder);
  if (text_known(command->fallback_folder)) set_shared_text(building, "fallback_folder", command->fallback_folder);
  if (command->input) set_shared_text(building, "input", command->input->text);
  set_span(building, command);
  stack_set_integer(L, "stage", (lua_Integer)command->stage);
  stack_set_integer(L, "stages", (lua_Integer)command->stages);
  set_if(L, "captured", command->captured);
  set_if(L, "unseen", command->unseen);
  set_if(L, "remote", command->remote);
  set_if(L, "background", command->background);
  set_if(L, "recursive", command->recursive);
}

struct parsed_script *shell_push_script(lua_State *L, const struct shell_script *script) {
  struct parsed_script *parsed = lua_newuserdatauv(L, sizeof *parsed, PARSED_VALUES);
  *parsed = (struct parsed_script){.script = script};
  for (int value = PARSED_KEPT; value < PARSED_METATABLE; value++) {
    lua_newtable(L);
    lua_setiuservalue(L, -2, value);
  }
  shell_push_methods(L, lua_gettop(L));
  lua_setiuservalue(L, -2, PARSED_METATABLE);
  return parsed;
}

void shell_push_command(lua_State *L, int parsed, const struct shell_command *command) {
  parsed = lua_absindex(L, parsed);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_getiuservalue(L, parsed, PARSED_TABLES);
  int tables = lua_gettop(L);
  if (lua_rawgetp(L, tables, command) == LUA_TNIL) {
    lua_getiuservalue(L, parsed, PARSED_STRINGS);
    const struct parsed_script *owner = lua_touserdata(L, parsed);
    push_fields(&(struct building){L, owner->script, lua_gettop(L)}, command);
    lua_getiuservalue(L, parsed, PARSED_METATABLE);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, tables, command);
    lua_pushvalue(L, -1);
    lua_pushlightuserdata(L, (void *)command);
    lua_rawset(L, tables);
  }
  lua_replace(L, tables);
  lua_settop(L, tables);
}

static void push_list(lua_State *L, int parsed, const struct shell_script *script) {
  lua_createtable(L, (int)script->commands.count, 0);
  for (size_t i = 0; i < script->commands.count; i++) {
    shell_push_command(L, parsed, script->commands.items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

/* The list that keeps a parse's memory alive. */
struct keeper {
  lua_State *L;
  int list;
};

static void keep_top(const struct keeper *keeper) {
  lua_rawseti(keeper->L, keeper->list, (lua_Integer)lua_rawlen(keeper->L, keeper->list) + 1);
}

static void *allocate(void *context, size_t size) {
  const struct keeper *keeper = context;
  void *memory = lua_newuserdatauv(keeper->L, size, 0);
  keep_top(keeper);
  return memory;
}

static struct text keep_string(const struct keeper *keeper, struct text text) {
  stack_push_text(keeper->L, text);
  text = stack_text(keeper->L, -1);
  keep_top(keeper);
  return text;
}

static void push_problem(lua_State *L, struct shell_problem problem) {
  if (problem.line)
    lua_pushfstring(L, "line %I: %s", (lua_Integer)problem.line, problem.reason);
  else
    lua_pushstring(L, problem.reason);
}

const struct shell_script *shell_push_commands(lua_State *L, int text, struct text folder, struct text work_tree) {
  text = lua_absindex(L, text);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  struct parsed_script *parsed = shell_push_script(L, NULL);
  int owner = lua_gettop(L);
  lua_getiuservalue(L, owner, PARSED_KEPT);
  struct keeper keeper = {L, lua_gettop(L)};
  lua_pushvalue(L, text);
  keep_top(&keeper);
  const char *temporary = getenv("TMPDIR");
  struct shell_request request = {
      .text = stack_text(L, text),
      .folder = keep_string(&keeper, folder),
      .work_tree = work_tree.size ? keep_string(&keeper, work_tree) : work_tree,
      .home = keep_string(&keeper, text_of(path_home())),
      .temporary_folder = keep_string(&keeper, text_of(temporary && temporary[0] == '/' ? temporary : NULL)),
      .allocate = allocate,
      .context = &keeper,
      .find_program = descriptions_for(L)->find_program,
      .dialect = vm_of(L)->call->dialect,
  };
  struct shell_problem problem;
  parsed->script = shell_parse(&request, &problem);
  descriptions_raise_problem(L);
  if (parsed->script)
    push_list(L, owner, parsed->script);
  else
    push_problem(L, problem);
  lua_replace(L, owner + 1);
  lua_settop(L, owner + 1);
  return parsed->script;
}

static int bound_parse(lua_State *L) {
  luaL_checktype(L, 1, LUA_TSTRING);
  struct text folder = text_of(vm_of(L)->call->cwd);
  if (!lua_isnoneornil(L, 2)) {
    folder = stack_check_text(L, 2);
    luaL_argcheck(L, !folder.size || folder.data[0] == '/', 2, "an absolute path expected, or \"\" for an unknown one");
  }
  struct text work_tree = lua_isnoneornil(L, 3) ? TEXT("") : stack_check_text(L, 3);
  if (shell_push_commands(L, 1, folder, work_tree)) return 1;
  luaL_pushfail(L);
  lua_insert(L, -2);
  return 2;
}

static int bound_quote(lua_State *L) {
  shell_push_quoted(L, stack_check_string(L, 1));
  return 1;
}

int open_shell(lua_State *L) {
  static const luaL_Reg functions[] = {{"parse", bound_parse}, {"quote", bound_quote}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
