/* hook.json */
#include "bind/modules.h"
#include "vm/decode.h"
#include "vm/encode.h"
#include "vm/stack.h"
#include "json/scan.h"

#include <stdlib.h>
#include <string.h>

static int json_decode(lua_State *L) {
  struct buffer problem = {0};
  struct json *parsed = json_parse(stack_check_text(L, 1), &problem);
  if (!parsed) {
    luaL_pushfail(L);
    stack_push_buffer(L, &problem);
    return 2;
  }
  /* The decoded tables point into this copy and into the text, so Lua must own both. */
  size_t size = parsed->extent * sizeof *parsed;
  struct json *value = memcpy(lua_newuserdatauv(L, size, 1), parsed, size);
  free(parsed);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  decode_push_owned(L, value, -1);
  return 1;
}

static int json_encode(lua_State *L) {
  luaL_checkany(L, 1);
  struct buffer text = {0}, valid = {0};
  encode_line(L, 1, &text);
  buffer_add_valid(&valid, buffer_text(&text));
  buffer_free(&text);
  stack_push_buffer(L, &valid);
  return 1;
}

static int json_array(lua_State *L) {
  if (lua_isnoneornil(L, 1))
    lua_newtable(L);
  else
    luaL_checktype(L, 1, LUA_TTABLE), lua_settop(L, 1);
  decode_mark_list(L, -1);
  return 1;
}

int open_json(lua_State *L) {
  static const luaL_Reg functions[] = {{"decode", json_decode}, {"encode", json_encode}, {"array", json_array}, {0}};
  luaL_newlib(L, functions);
  lua_pushlightuserdata(L, NULL);
  lua_setfield(L, -2, "null");
  return 1;
}
