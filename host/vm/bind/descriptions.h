/* The Lua side of the descriptions of programs: a user's own, and the functions in any of them. They run in one Lua
 * state of their own, so that no handler can change what another is told about a call. */
#pragma once

#include "effects/effects.h"

#include <lua.h>

/* The descriptions for the handler that runs in `L`. */
const struct effects_source *descriptions_for(lua_State *L);

/* Loads each description of the scripts directory, and pushes a list that says what is wrong with the broken ones. */
void descriptions_push_problems(lua_State *L);

/* Raises if a description that this process needed was broken. */
void descriptions_raise_problem(lua_State *L);
