#include "vm/decode.h"

#include "base/memory.h"
#include "os/pool.h"
#include "vm/stack.h"

#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 18, STACK_PER_LEVEL = 8 };

/* Their addresses are the registry keys of two weak tables: value to source, and table to what keeps its source. */
static const char origins_key, owners_key;

/* Stack places; `owner` is 0 for a source that outlives the state. */
struct decoding {
  int origins, owners, owner;
};

static int push_weak_table(lua_State *L, const char *key) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TTABLE) {
    lua_pop(L, 1);
    lua_createtable(L, 0, 4);
    lua_createtable(L, 0, 1);
    stack_set_string(L, "__mode", "k");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
  }
  return lua_gettop(L);
}

static bool push_plain_integer(lua_State *L, struct text digits) {
  bool negative = digits.data[0] == '-';
  lua_Integer value = 0;
  for (size_t i = negative; i < digits.size; i++) {
    if (i >= EXACT_DIGITS || digits.data[i] < '0' || digits.data[i] > '9') return false;
    value = value * 10 + (digits.data[i] - '0');
  }
  lua_pushinteger(L, negative ? -value : value);
  return true;
}

static void push_number(lua_State *L, const struct json *value) {
  if (push_plain_integer(L, json_source(value))) return;
  char *digits = text_copy(json_source(value));
  if (!lua_stringtonumber(L, digits)) lua_pushnumber(L, json_number(value));
  free(digits);
  int is_whole;
  lua_Integer whole = lua_tointegerx(L, -1, &is_whole);
  if (!is_whole) return;
  lua_pop(L, 1);
  lua_pushinteger(L, whole);
}

static void push_string(lua_State *L, const struct json *value) {
  struct buffer scratch = {0};
  if (value->size >= MEGABYTE && memchr(value->data, '\\', value->size))
    pool_expect_writing(buffer_reserve(&scratch, value->size), value->size);
  stack_push_text(L, json_text(value, &scratch));
  buffer_free(&scratch);
}

void decode_push_scalar(lua_State *L, const struct json *value) {
  switch (json_type(value)) {
  case JSON_STRING: push_string(L, value); break;
  case JSON_NUMBER: push_number(L, value); break;
  case JSON_BOOLEAN: lua_pushboolean(L, json_is_true(value)); break;
  case JSON_NULL: lua_pushlightuserdata(L, NULL); break;
  default: lua_pushnil(L);
  }
}

/* Whether the scalar on top could not be written back as it came: a float, or a string that lost a lone surrogate. */
static bool is_lossy(lua_State *L, const struct json *value) {
  if (lua_type(L, -1) == LUA_TNUMBER) return !lua_isinteger(L, -1);
  if (lua_type(L, -1) != LUA_TSTRING) return false;
  struct text text = stack_text(L, -1);
  return text.size + 2 < value->size && memchr(text.data, REPLACEMENT_CHARACTER[0], text.size) &&
         text_contains(text, REPLACEMENT_CHARACTER);
}

static void remember(lua_State *L, const struct json *value, const struct decoding *decoding) {
  lua_pushvalue(L, -1);
  lua_pushlightuserdata(L, (void *)value);
  lua_rawset(L, decoding->origins);
  if (!decoding->owner) return;
  lua_pushvalue(L, -1);
  lua_pushvalue(L, decoding->owner);
  lua_rawset(L, decoding->owners);
}

static void push_value(lua_State *L, const struct json *value, const struct decoding *decoding) {
  if (json_type(value) < JSON_ARRAY) {
    decode_push_scalar(L, value);
    if (!decoding->owner && is_lossy(L, value)) remember(L, value, decoding);
    return;
  }
  luaL_checkstack(L, STACK_PER_LEVEL, NULL);
  int items = 0, keys = 0;
  JSON_EACH_ITEM(item, value) items++;
  JSON_EACH_KEY(key, value) keys++;
  lua_createtable(L, items, keys);
  remember(L, value, decoding);
  lua_Integer index = 0;
  JSON_EACH_ITEM(item, value) {
    push_value(L, item, decoding);
    lua_rawseti(L, -2, ++index);
  }
  JSON_EACH_KEY(key, value) {
    decode_push_scalar(L, key);
    push_value(L, key + 1, decoding);
    lua_rawset(L, -3);
  }
}

void decode_push_owned(lua_State *L, const struct json *value, int owner) {
  struct decoding decoding = {.owner = owner ? lua_absindex(L, owner) : 0};
  decoding.origins = push_weak_table(L, &origins_key);
  if (owner) decoding.owners = push_weak_table(L, &owners_key);
  push_value(L, value, &decoding);
  lua_replace(L, decoding.origins);
  lua_settop(L, decoding.origins);
}

void decode_push(lua_State *L, const struct json *value) { decode_push_owned(L, value, 0); }

const struct json *decode_origin(lua_State *L, int index) {
  index = lua_absindex(L, index);
  int top = lua_gettop(L);
  const struct json *origin = NULL;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &origins_key) == LUA_TTABLE) {
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    origin = lua_touserdata(L, -1);
  }
  lua_settop(L, top);
  return origin;
}

void decode_mark_list(lua_State *L, int index) {
  static const struct json empty_list = {.data = "[]", .size = 2, .extent = 1};
  index = lua_absindex(L, index);
  struct decoding decoding = {.origins = push_weak_table(L, &origins_key)};
  lua_pushvalue(L, index);
  remember(L, &empty_list, &decoding);
  lua_pop(L, 2);
}
