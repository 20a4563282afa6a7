#include "vm/stack.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

struct text stack_text(lua_State *L, int index) {
  struct text text = {0};
  text.data = lua_tolstring(L, index, &text.size);
  return text;
}

struct text stack_check_text(lua_State *L, int argument) {
  struct text text;
  text.data = luaL_checklstring(L, argument, &text.size);
  return text;
}

void stack_push_text(lua_State *L, struct text text) { lua_pushlstring(L, text.data, text.size); }

void stack_push_buffer(lua_State *L, struct buffer *buffer) {
  stack_push_text(L, buffer_text(buffer));
  buffer_free(buffer);
}

void stack_push_owned(lua_State *L, char *string) {
  lua_pushstring(L, string);
  free(string);
}

const char *stack_check_string(lua_State *L, int argument) {
  struct text text = stack_check_text(L, argument);
  luaL_argcheck(L, strlen(text.data) == text.size, argument, "holds a NUL byte");
  return text.data;
}

int stack_failure(lua_State *L, const char *subject, const char *cause) {
  luaL_pushfail(L);
  lua_pushfstring(L, "%s: %s", subject, cause);
  return 2;
}

int stack_raise(lua_State *L, struct buffer *problem) {
  stack_push_buffer(L, problem);
  return luaL_error(L, "%s", lua_tostring(L, -1));
}

void stack_check_options(lua_State *L, int argument, const char *owner, const char *const *names) {
  if (lua_gettop(L) < argument) lua_settop(L, argument);
  if (lua_isnil(L, argument)) {
    lua_newtable(L);
    lua_replace(L, argument);
  }
  luaL_checktype(L, argument, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, argument); lua_pop(L, 2)) {
    luaL_tolstring(L, -2, NULL);
    if (text_index_in(stack_text(L, -1), names) >= 0) continue;
    struct buffer problem = {0};
    spelling_explain(&problem, stack_text(L, -1), "key", owner, names);
    stack_raise(L, &problem);
  }
}

void stack_set_string(lua_State *L, const char *name, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, name);
}

void stack_set_integer(lua_State *L, const char *name, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

void stack_set_boolean(lua_State *L, const char *name, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, name);
}
