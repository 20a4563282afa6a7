/* hook.effects, and effects as Lua tables. */
#pragma once

#include "effects/effect.h"

#include <lua.h>

/* The effects of the call as it is now or, with `original`, as the agent made it. Each is worked out once in a process.
 * Raises where a description is broken. */
const struct effects *effects_for(lua_State *L, bool original);

/* Pushes the metatable that the tables of these effects share. */
void effects_push_metatable(lua_State *L, const struct effects *effects);

void effect_push(lua_State *L, int metatable, const struct effect *effect);

/* Pushes the whole list. */
void effects_push(lua_State *L, const struct effects *effects);

/* hook.effects */
int effects_get(lua_State *L);
