/* The handler key `effect`. */
#pragma once

#include "worker/command_key.h"

/* With the handler's `run` on top of the stack, calls it for each effect that its keys select. */
void effect_key_run(lua_State *L, const struct handler *handler, command_key_step *push_event,
                    command_key_step *take_reply);
