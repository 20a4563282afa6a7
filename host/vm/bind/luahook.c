/* The module `luahook`. Its members load on first use, so a handler pays only for those it touches. */
#include "base/memory.h"
#include "base/spelling.h"
#include "os/path.h"
#include "vm/bind/effects.h"
#include "vm/bind/hash.h"
#include "vm/bind/modules.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <string.h>

static int hook_timeout(lua_State *L) {
  lua_Number seconds = luaL_checknumber(L, 1);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  struct vm *vm = vm_of(L);
  microseconds outer = vm->soft_deadline, own = clock_now() + clock_from_seconds(seconds);
  vm->soft_deadline = clock_earlier(outer, own);
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
  bool late = clock_now() >= vm->soft_deadline;
  vm->soft_deadline = outer;
  if (status != LUA_OK && !late) return lua_error(L);
  if (late) {
    lua_settop(L, 1);
    lua_pushliteral(L, "timeout");
  }
  luaL_checkstack(L, 1, NULL);
  lua_pushboolean(L, !late);
  lua_replace(L, 1);
  return lua_gettop(L);
}

static int hook_remaining(lua_State *L) {
  microseconds left = vm_deadline(vm_of(L)) - clock_now();
  lua_pushnumber(L, left > 0 ? clock_to_seconds(left) : 0);
  return 1;
}

static int hook_now(lua_State *L) {
  lua_pushnumber(L, clock_to_seconds(clock_now()));
  return 1;
}

static int hook_clip(lua_State *L) {
  struct text text = stack_check_text(L, 1);
  lua_Integer most = luaL_optinteger(L, 2, LUA_MAXINTEGER);
  luaL_argcheck(L, most >= (lua_Integer)sizeof "...", 2, "too short to show anything");
  struct buffer line = {0}, valid = {0};
  buffer_add_printable(&line, text, (size_t)most);
  bool fits = text_units(buffer_text(&line)) <= (size_t)most;
  buffer_add_valid(&valid, fits ? buffer_text(&line) : text_cut(buffer_text(&line), (size_t)most - strlen("...")));
  buffer_add_string(&valid, fits ? "" : "...");
  buffer_free(&line);
  stack_push_buffer(L, &valid);
  return 1;
}

static void push_log(lua_State *L) { lua_getglobal(L, "print"); }

static void push_project(lua_State *L) { lua_pushstring(L, call_project(vm_of(L)->call)); }

static void push_cwd(lua_State *L) { lua_pushstring(L, vm_of(L)->call->cwd); }

static void push_home(lua_State *L) { lua_pushstring(L, path_home()); }

static void push_scripts(lua_State *L) {
  const struct directory *directory = vm_of(L)->directory;
  lua_pushstring(L, directory ? directory->root : NULL);
}

static void push_options(lua_State *L) {
  const struct directory *directory = vm_of(L)->directory;
  const struct json *options = directory ? json_get(directory->config, "options") : NULL;
  if (options)
    decode_push(L, options);
  else
    lua_newtable(L);
}

/* Each helper is a function, a value that `push` gives, a module, or the field of a module with the same name. */
static const struct helper {
  const char *name;
  lua_CFunction function;
  void (*push)(lua_State *L);
  const char *module, *field_of;
} helpers[] = {
    {"timeout", .function = hook_timeout},
    {"remaining", .function = hook_remaining},
    {"now", .function = hook_now},
    {"clip", .function = hook_clip},
    {"effects", .function = effects_get},
    {"hash", .function = hook_hash},
    {"log", .push = push_log},
    {"project", .push = push_project},
    {"cwd", .push = push_cwd},
    {"home", .push = push_home},
    {"scripts", .push = push_scripts},
    {"options", .push = push_options},
    {"dotenv", .module = "luahook.dotenv"},
    {"edited", .module = "luahook.edited"},
    {"fs", .module = "luahook.fs"},
    {"git", .module = "luahook.git"},
    {"json", .module = "luahook.json"},
    {"once", .module = "luahook.once"},
    {"path", .module = "luahook.path"},
    {"re", .module = "luahook.re"},
    {"script", .module = "luahook.script"},
    {"secrets", .module = "luahook.secrets"},
    {"setenv", .module = "luahook.setenv"},
    {"shell", .module = "luahook.shell"},
    {"state", .module = "luahook.state"},
    {"toolchain", .module = "luahook.toolchain"},
    {"transcript", .module = "luahook.transcript"},
    {"undo", .module = "luahook.undo"},
    {"run", .field_of = "luahook.native.programs"},
    {"spawn", .field_of = "luahook.native.programs"},
};

static void push_helper(lua_State *L, const struct helper *helper) {
  if (helper->function)
    lua_pushcfunction(L, helper->function);
  else if (helper->push)
    helper->push(L);
  else
    modules_require(L, helper->module ? helper->module : helper->field_of);
  if (helper->field_of) lua_getfield(L, -1, helper->name);
}

static int load_helper(lua_State *L) {
  const char *names[COUNT_OF(helpers) + 1] = {0};
  for (size_t i = 0; i < COUNT_OF(helpers); i++) names[i] = helpers[i].name;
  luaL_checktype(L, 1, LUA_TTABLE);
  int found = text_index_in(stack_check_text(L, 2), names);
  if (found < 0) {
    struct buffer problem = {0};
    spelling_explain(&problem, stack_text(L, 2), "helper", "luahook", names);
    return stack_raise(L, &problem);
  }
  push_helper(L, &helpers[found]);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, 1);
  return 1;
}

int open_luahook(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, load_helper);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  return 1;
}
