/* The handler key `command`. */
#pragma once

#include "worker/visit.h"

/* With `run` on top, calls it for each matching command. */
void command_key_run(lua_State *L, const struct handler *handler, visit_step *push_event, visit_step *take_reply);
