/* Lua values as JSON. What still equals its source is copied from there; new keys are written in sorted order. */
#pragma once

#include "json/value.h"

#include <lua.h>

/* Room for the largest event, rewritten. */
enum { ENCODE_LARGEST_MEGABYTES = 72 };

struct encoding {
  struct buffer *out, *problem; /* only the first problem is described */

  /* A member this near the top that cannot be written becomes null, so that the others survive. */
  int forgiving_depth;

  /* For a value with no source of its own under one of these keys, near the top: what it probably derives from. */
  const char *const *derived_keys;
  const struct json *derived_from;
};

/* Appends the value at `index`. False, with `out` as it was, where it cannot be written. It runs no Lua code. */
bool encode_value(lua_State *L, int index, const struct encoding *encoding);

/* Appends the value as one line of JSON, or raises. */
void encode_line(lua_State *L, int index, struct buffer *out);
