/* A handler's Lua code. The functions that take a state run protected, with the handler as their one argument. */
#pragma once

#include "handler/handler.h"

#include <lua.h>

/* Runs the file, keeps its `run`, and reports its keys. */
int script_load(lua_State *L);

/* Calls `run` with the event, and reports what it returns. */
int script_run(lua_State *L);

/* For a handler from `hook.script`, these two take the place of `script_run`. The first calls `start` for what the
 * keys select, and the second calls `run` once. */
int script_start(lua_State *L);
int script_finish(lua_State *L);

/* Takes the place of a file that did not load. It gives an empty reply if the tool's output holds no secret. */
int script_clear_output(lua_State *L);
