/* The globals that a script starts with. There is only `require`, until the script first uses another global or treats
 * a string as more than a value. A handler whose keys do not match the call often never does, and the standard library
 * is nearly half the cost of its state. */
#include "base/memory.h"
#include "vm/bind/modules.h"

#include <lauxlib.h>

static int fill_and_get(lua_State *L) {
  environment_fill(L);
  lua_gettable(L, 1);
  return 1;
}

static int fill_and_set(lua_State *L) {
  environment_fill(L);
  lua_settable(L, 1);
  return 0;
}

/* It is the string library that turns "1" + 1 into 2. The upvalue is the operator. */
static int fill_and_calculate(lua_State *L) {
  environment_fill(L);
  lua_arith(L, (int)lua_tointeger(L, lua_upvalueindex(1)));
  return 1;
}

static void watch_strings(lua_State *L) {
  static const char *const operators[] = {
      [LUA_OPADD] = "__add", [LUA_OPSUB] = "__sub", [LUA_OPMUL] = "__mul",   [LUA_OPMOD] = "__mod",
      [LUA_OPPOW] = "__pow", [LUA_OPDIV] = "__div", [LUA_OPIDIV] = "__idiv", [LUA_OPUNM] = "__unm",
  };
  lua_pushliteral(L, "");
  lua_createtable(L, 0, COUNT_OF(operators));
  for (size_t i = 0; i < COUNT_OF(operators); i++) {
    if (!operators[i]) continue;
    lua_pushinteger(L, (lua_Integer)i);
    lua_pushcclosure(L, fill_and_calculate, 1);
    lua_setfield(L, -2, operators[i]);
  }
  lua_pushcfunction(L, fill_and_get);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}

/* Tables made at their final size are not rehashed as they fill. */
void environment_open(lua_State *L) {
  enum { GLOBALS = 64, MODULES = 16 };
  static const luaL_Reg fillers[] = {{"__index", fill_and_get}, {"__newindex", fill_and_set}, {0}};
  lua_createtable(L, 0, GLOBALS);
  lua_pushcfunction(L, modules_require_by_name);
  lua_setfield(L, -2, "require");
  luaL_newlibtable(L, fillers);
  luaL_setfuncs(L, fillers, 0);
  lua_setmetatable(L, -2);
  lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  lua_createtable(L, 0, MODULES);
  lua_setfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  watch_strings(L);
}
