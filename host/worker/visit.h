/* The calls of a handler's `run`, one for each command or effect that its keys select. */
#pragma once

#include "handler/handler.h"

#include <lua.h>

typedef void visit_step(lua_State *L);

/* The fields of type int are places on the stack. `take_reply` pops what a call returned. */
struct visit {
  lua_State *L;
  const struct handler *handler;
  visit_step *push_event, *take_reply;
  int run, event;
  bool has_replied; /* in the latest call */
  bool matched;
};

/* With `run` on top. It pushes a place for the event. */
struct visit visit_start(lua_State *L, const struct handler *handler, visit_step *push_event, visit_step *take_reply);

/* Pushes `run` and the event. The caller pushes the command or the effect, and then calls `visit_call`. */
void visit_prepare_call(struct visit *visit, call_part part);
void visit_call(struct visit *visit);
