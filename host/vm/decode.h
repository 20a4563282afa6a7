/* JSON as Lua values. Each table remembers its source, so that what a script leaves alone is written back exactly. */
#pragma once

#include "json/value.h"

#include <lua.h>

/* Pushes a value that outlives the state. Whole numbers are integers, and null is the light userdata NULL. */
void decode_push(lua_State *L, const struct json *value);

/* The same for a value that lives as long as the userdata at `owner`. */
void decode_push_owned(lua_State *L, const struct json *value, int owner);

/* Pushes a string, number, boolean or null, and remembers nothing. */
void decode_push_scalar(lua_State *L, const struct json *value);

/* The source of the Lua value at `index`, or NULL. */
const struct json *decode_origin(lua_State *L, int index);

/* Marks the table at `index` as a list, so that it is `[]` when empty. */
void decode_mark_list(lua_State *L, int index);
