/* luahook.native.secrets: the two passes over a tool's output that redaction by value makes. Both take linear time. */
#include "base/randomness.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"

#include <string.h>

enum { START_SIZE = sizeof(uint64_t), FILTER_BITS = 14 };

static int secrets_has_random_part(lua_State *L) {
  lua_pushboolean(L, text_has_random_part(stack_check_text(L, 1)));
  return 1;
}

static size_t filter_slot(const char *start) {
  uint64_t bytes;
  memcpy(&bytes, start, sizeof bytes);
  return (size_t)(bytes * UINT64_C(0x9E3779B97F4A7C15) >> (64 - FILTER_BITS));
}

/* The upvalues are the table of starts, and a filter that spares most places the look-up in it. */
static int find_start(lua_State *L) {
  struct text text = stack_check_text(L, 1);
  const bool *filter = lua_touserdata(L, lua_upvalueindex(2));
  lua_Integer from = luaL_checkinteger(L, 2);
  luaL_argcheck(L, from >= 1, 2, "not a position");
  for (size_t at = (size_t)from - 1; at + START_SIZE <= text.size; at++) {
    if (!filter[filter_slot(text.data + at)]) continue;
    lua_pushinteger(L, (lua_Integer)at + 1);
    lua_pushlstring(L, text.data + at, START_SIZE);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(L, 2);
  }
  return 0;
}

static int secrets_finder(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  size_t size = sizeof(bool) << FILTER_BITS;
  bool *filter = memset(lua_newuserdatauv(L, size, 0), 0, size);
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    bool is_start = lua_type(L, -2) == LUA_TSTRING && lua_rawlen(L, -2) == START_SIZE;
    luaL_argcheck(L, is_start, 1, "a key is not a string of START_SIZE bytes");
    filter[filter_slot(lua_tostring(L, -2))] = true;
  }
  lua_pushcclosure(L, find_start, 2);
  return 1;
}

int open_secrets(lua_State *L) {
  static const luaL_Reg functions[] = {{"has_random_part", secrets_has_random_part}, {"finder", secrets_finder}, {0}};
  luaL_newlib(L, functions);
  stack_set_integer(L, "START_SIZE", START_SIZE);
  return 1;
}
