/* The handler key `command`. */
#pragma once

#include "handler/handler.h"

#include <lua.h>

typedef void command_key_step(lua_State *L);

/* With `run` on top, calls it for each matching command. `take_reply` pops what a call returned. */
void command_key_run(lua_State *L, const struct handler *handler, command_key_step *push_event,
                     command_key_step *take_reply);
