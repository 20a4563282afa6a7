/* The content hash that scripts get. */
#pragma once

#include <lua.h>

int hook_hash(lua_State *L);
