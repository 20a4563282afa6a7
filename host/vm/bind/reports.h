/* Acts on what the `inspect` function of a description has reported. */
#pragma once

#include "effects/inspection.h"

#include <lua.h>

struct report;

/* Copies the list of reports on top of the stack, and raises if one is wrong. Returns the first. */
const struct report *reports_read(lua_State *L);

/* This may jump out of the walk, so no Lua function may be running. False adds the cause to `problem`. */
bool reports_apply(struct examination *examination, const struct report *first, struct buffer *problem);
