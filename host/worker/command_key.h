/* The handler key `command`. */
#pragma once

#include "dispatch/handler.h"

#include <lua.h>

/* With the handler's `run` and the event on top, calls `run` for each command that the key matches. After each call,
 * `take_reply` pops what it returned. */
void command_key_run(lua_State *L, const struct handler *handler, void (*take_reply)(lua_State *L));
