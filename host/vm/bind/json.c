/* hook.json */
#include "base/memory.h"
#include "vm/bind/modules.h"
#include "vm/decode.h"
#include "vm/encode.h"
#include "vm/stack.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_INDENT = 16 };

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

/* Only a table is taken for options, since `encode(secrets.redact(value))` passes a count after the value. */
static size_t indent_option(lua_State *L, int options) {
  if (!lua_istable(L, options)) return 0;
  stack_check_options(L, options, "json.encode", (const char *const[]){"indent", NULL});
  int type = lua_getfield(L, options, "indent");
  int is_whole;
  lua_Integer indent = lua_tointegerx(L, -1, &is_whole);
  lua_pop(L, 1);
  if (type == LUA_TNIL) return 0;
  if (type != LUA_TNUMBER || !is_whole || indent < 0 || indent > WIDEST_INDENT)
    luaL_error(L, "`indent` of json.encode must be a number of spaces from 0 to %d", WIDEST_INDENT);
  return (size_t)indent;
}

static void indent_or_raise(lua_State *L, struct buffer *text, size_t indent) {
  struct buffer indented = {0};
  bool fits = json_write_indented(&indented, buffer_text(text), indent, ENCODE_LARGEST_MEGABYTES * MEGABYTE);
  buffer_free(text);
  *text = indented;
  if (fits) return;
  buffer_free(text);
  luaL_error(L, "the value is too large: the limit is %d MB of JSON", ENCODE_LARGEST_MEGABYTES);
}

static int json_encode(lua_State *L) {
  luaL_checkany(L, 1);
  size_t indent = indent_option(L, 2);
  struct buffer text = {0}, valid = {0};
  encode_line(L, 1, &text);
  if (indent) indent_or_raise(L, &text, indent);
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
