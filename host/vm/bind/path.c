/* hook.path */
#include "os/path.h"

#include "base/glob.h"
#include "vm/bind/arguments.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

static const char *base_argument(lua_State *L, int argument) {
  return lua_isnoneornil(L, argument) ? call_project(vm_of(L)->call) : argument_path(L, argument);
}

static int bound_resolve(lua_State *L) {
  const char *path = stack_check_string(L, 1);
  stack_push_owned(L, path_resolve(path[0] == '/' ? "/" : base_argument(L, 2), path));
  return 1;
}

static int bound_real(lua_State *L) {
  stack_push_owned(L, path_real(argument_path(L, 1)));
  return 1;
}

static int bound_inside(lua_State *L) {
  lua_pushstring(L, path_inside(stack_check_string(L, 1), stack_check_string(L, 2)));
  return 1;
}

static int bound_parent(lua_State *L) {
  const char *path = stack_check_string(L, 1);
  luaL_argcheck(L, path[0] == '/', 1, "not an absolute path");
  stack_push_owned(L, path[1] ? path_parent(path) : NULL);
  return 1;
}

static int bound_match(lua_State *L) {
  lua_pushboolean(L, glob_match(argument_glob(L, 1), stack_check_text(L, 2)));
  return 1;
}

static bool append_glob(struct text glob, void *state) {
  lua_State *L = state;
  stack_push_text(L, glob);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  return false;
}

static int bound_expand(lua_State *L) {
  struct text glob = argument_glob(L, 1);
  lua_newtable(L);
  glob_expand(glob, append_glob, L);
  return 1;
}

static int bound_touched(lua_State *L) {
  struct touched touched = {0};
  call_touched(vm_of(L)->call, &touched);
  lua_createtable(L, (int)touched.count, 0);
  for (size_t i = 0; i < touched.count; i++) {
    lua_pushstring(L, touched.paths[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  touched_free(&touched);
  return 1;
}

int open_path(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"resolve", bound_resolve}, {"real", bound_real},     {"inside", bound_inside},   {"parent", bound_parent},
      {"match", bound_match},     {"expand", bound_expand}, {"touched", bound_touched}, {0},
  };
  luaL_newlib(L, functions);
  if (!vm_is_confined(L)) return 1;
  modules_require(L, "luahook.pack.proxy");
  lua_pushliteral(L, "luahook.path.real");
  lua_call(L, 1, 1);
  lua_setfield(L, -2, "real");
  return 1;
}
