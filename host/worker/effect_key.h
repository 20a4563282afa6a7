/* The handler key `effect`. */
#pragma once

#include "worker/visit.h"

/* With the handler's `run` on top of the stack, calls it for each effect that its keys select. */
void effect_key_run(lua_State *L, const struct handler *handler, visit_step *push_event, visit_step *take_reply);
