/* luahook.native.programs: hook.run, hook.spawn, the tasks behind hook.script, and finding a program. */
#include "base/memory.h"
#include "os/environment.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/process.h"
#include "os/task.h"
#include "vm/bind/arguments.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_OUTPUT_MEGABYTES = 16, LARGEST_OUTPUT_MEGABYTES = 64 };
enum { ARGV = 1, OPTIONS };

static const char *check_word(lua_State *L, int index, const char *what) {
  if (!lua_isstring(L, index)) luaL_error(L, "%s must be a string, not a %s", what, luaL_typename(L, index));
  struct text word = stack_text(L, index);
  if (strlen(word.data) != word.size) luaL_error(L, "%s holds a NUL byte", what);
  return word.data;
}

/* The strings of the list on top, as a vector that ends with NULL and lives as long as it stays on the stack. */
static char *const *push_vector(lua_State *L, const char *what) {
  size_t count = lua_rawlen(L, -1);
  const char **words = (const char **)lua_newuserdatauv(L, (count + 1) * sizeof *words, 0);
  lua_createtable(L, (int)count, 0); /* keeps the numbers that become strings */
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, -3, (lua_Integer)i + 1);
    words[i] = check_word(L, -1, what);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  words[count] = NULL;
  return (char *const *)words;
}

static void push_inherited(lua_State *L) {
  lua_newtable(L);
  for (char *const *entry = environment_entries(); *entry; entry++) {
    const char *equals = strchr(*entry, '=');
    if (!equals) continue;
    lua_pushlstring(L, *entry, (size_t)(equals - *entry));
    lua_pushstring(L, equals + 1);
    lua_rawset(L, -3);
  }
}

/* The hook's own variables, with those of `env` laid over them; false removes one. */
static char *const *push_environment(lua_State *L) {
  if (lua_getfield(L, OPTIONS, "env") == LUA_TNIL) return environment_entries();
  int changes = lua_gettop(L), merged = changes + 1, list = changes + 2;
  if (!lua_istable(L, changes)) luaL_error(L, "`env` must be a table of names and values");
  push_inherited(L);
  for (lua_pushnil(L); lua_next(L, changes); lua_rawset(L, merged)) {
    if (lua_type(L, -2) != LUA_TSTRING || strchr(lua_tostring(L, -2), '='))
      luaL_error(L, "`env` must be a table of names and values");
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, merged); lua_pop(L, 1)) {
    if (!lua_toboolean(L, -1)) continue;
    lua_pushfstring(L, "%s=%s", check_word(L, -2, "a name in `env`"), check_word(L, -1, "a value in `env`"));
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
  }
  return push_vector(L, "`env`");
}

static const char *search_path_in(char *const *environment) {
  for (; *environment; environment++)
    if (text_starts_with(text_of(*environment), "PATH=")) return *environment + strlen("PATH=");
  return NULL;
}

static const char *push_program(lua_State *L, const char *name, const char *folder, char *const *environment) {
  stack_push_owned(L, text_contains(text_of(name), "/") ? path_absolute(folder, name)
                                                        : process_find(name, search_path_in(environment)));
  return lua_tostring(L, -1);
}

static lua_Number number_option(lua_State *L, const char *name, lua_Number otherwise) {
  int type = lua_getfield(L, OPTIONS, name);
  if (type != LUA_TNIL && (type != LUA_TNUMBER || !(lua_tonumber(L, -1) >= 0)))
    luaL_error(L, "`%s` must be a number that is not negative", name);
  return type == LUA_TNIL ? otherwise : lua_tonumber(L, -1);
}

static void reject_named_words(lua_State *L) {
  for (lua_pushnil(L); lua_next(L, ARGV); lua_pop(L, 1)) {
    if (!lua_isinteger(L, -2))
      luaL_error(L, "`%s` is among the program's words; options go in a second table", luaL_tolstring(L, -2, NULL));
    if ((lua_Unsigned)lua_tointeger(L, -2) > lua_rawlen(L, ARGV))
      luaL_error(L, "each argument must be a string, not a nil");
  }
}

/* Fills in what `run` and `spawn` share, and leaves it all on the stack. Returns why it cannot start, or NULL. */
static const char *read_request(lua_State *L, struct process_request *request) {
  luaL_argcheck(L, lua_istable(L, ARGV) && lua_rawlen(L, ARGV), ARGV,
                "expected a list such as { \"make\", \"test\" }, as there is no shell");
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  reject_named_words(L);
  lua_pushvalue(L, ARGV);
  request->argv = push_vector(L, "each argument");
  request->environment = push_environment(L);
  if (lua_getfield(L, OPTIONS, "stdin") != LUA_TNIL && !lua_isstring(L, -1)) luaL_error(L, "`stdin` must be a string");
  request->input = stack_text(L, -1);
  if (lua_getfield(L, OPTIONS, "cwd") == LUA_TNIL) lua_pushliteral(L, "");
  check_word(L, -1, "`cwd`");
  request->folder = argument_path(L, lua_gettop(L));
  if (entry_type_followed(request->folder) != ENTRY_FOLDER)
    return lua_pushfstring(L, "cannot start in %s: no such folder", request->folder);
  request->program = push_program(L, request->argv[0], request->folder, request->environment);
  return request->program ? NULL : "not found on PATH";
}

static void push_result(lua_State *L, struct process_result *result) {
  lua_createtable(L, 0, 6);
  stack_set_boolean(L, "ok", result->code == 0 && !result->timed_out);
  stack_set_integer(L, "code", result->code);
  stack_set_boolean(L, "timed_out", result->timed_out);
  stack_set_boolean(L, "truncated", result->truncated);
  stack_push_buffer(L, &result->output);
  lua_setfield(L, -2, "stdout");
  stack_push_buffer(L, &result->errors);
  lua_setfield(L, -2, "stderr");
}

static int programs_run(lua_State *L) {
  stack_check_options(L, OPTIONS, "run", (const char *const[]){"cwd", "stdin", "env", "timeout", "max_output", NULL});
  const struct vm *vm = vm_of(L);
  lua_Number largest = (lua_Number)(LARGEST_OUTPUT_MEGABYTES * MEGABYTE);
  lua_Number limit = number_option(L, "max_output", (lua_Number)(DEFAULT_OUTPUT_MEGABYTES * MEGABYTE));
  microseconds timeout = clock_from_seconds(number_option(L, "timeout", clock_to_seconds(NEVER)));
  struct process_request request = {.output_limit = (size_t)(limit < largest ? limit : largest),
                                    .deadline = clock_earlier(vm_deadline(vm), clock_now() + timeout),
                                    .started = vm->owner->child_started};
  struct process_result result = {0};
  const char *problem = read_request(L, &request);
  if (!problem) problem = process_run(&request, &result);
  if (problem) return stack_failure(L, request.argv[0], problem);
  push_result(L, &result);
  return 1;
}

static int programs_spawn(lua_State *L) {
  stack_check_options(L, OPTIONS, "spawn", (const char *const[]){"cwd", "stdin", "env", NULL});
  struct process_request request = {0};
  process_id child = 0;
  const char *problem = read_request(L, &request);
  if (!problem) problem = process_detach(&request, &child);
  if (problem) return stack_failure(L, request.argv[0], problem);
  lua_pushinteger(L, child);
  return 1;
}

#define TASK "luahook.Task"

static struct task **check_task(lua_State *L) {
  struct task **task = (struct task **)luaL_checkudata(L, 1, TASK);
  luaL_argcheck(L, *task, 1, "it is over");
  return task;
}

static int method_wait_for_line(lua_State *L) {
  stack_push_text(L, task_wait_for_line(*check_task(L)));
  return 1;
}

static int method_finish(lua_State *L) {
  struct task **task = check_task(L);
  struct process_result result;
  task_finish(*task, &result);
  *task = NULL;
  push_result(L, &result);
  return 1;
}

static int method_release(lua_State *L) {
  struct task **task = check_task(L);
  task_release(*task);
  *task = NULL;
  return 0;
}

static struct task **push_task(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"wait_for_line", method_wait_for_line}, {"finish", method_finish}, {"release", method_release}, {0}};
  struct task **task = (struct task **)lua_newuserdatauv(L, sizeof(void *), 0);
  *task = NULL;
  if (luaL_newmetatable(L, TASK)) {
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
  }
  lua_setmetatable(L, -2);
  return task;
}

static int programs_start(lua_State *L) {
  stack_check_options(L, OPTIONS, "start", (const char *const[]){"cwd", "stdin", "env", NULL});
  const struct vm *vm = vm_of(L);
  struct process_request request = {.output_limit = LARGEST_OUTPUT_MEGABYTES * MEGABYTE,
                                    .deadline = vm_deadline(vm) - TASK_CLOSING_TIME,
                                    .started = vm->owner->child_started};
  const char *problem = read_request(L, &request);
  if (!problem) problem = task_start(&request, push_task(L));
  return problem ? stack_failure(L, request.argv[0], problem) : 1;
}

static int programs_which(lua_State *L) {
  const char *name = stack_check_string(L, 1);
  const char *path = push_program(L, name, call_project(vm_of(L)->call), environment_entries());
  return path && process_is_executable(path) ? 1 : stack_failure(L, name, "not found on PATH");
}

static int programs_environment(lua_State *L) {
  push_inherited(L);
  return 1;
}

int open_programs(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"run", programs_run},
      {"spawn", programs_spawn},
      {"start", programs_start},
      {"which", programs_which},
      {"environment", programs_environment},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
