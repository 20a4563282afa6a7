/* The host's types on the Lua stack. */
#pragma once

#include "base/buffer.h"

#include <lauxlib.h>
#include <lua.h>

struct text stack_text(lua_State *L, int index);
struct text stack_check_text(lua_State *L, int argument);
void stack_push_text(lua_State *L, struct text text);

/* Push, then free. Only a memory error could come between, and that ends the process. */
void stack_push_buffer(lua_State *L, struct buffer *buffer);
void stack_push_owned(lua_State *L, char *string);

/* A string with no NUL in it, which the system would take for its end. */
const char *stack_check_string(lua_State *L, int argument);

/* Returns `nil, "subject: cause"`. */
int stack_failure(lua_State *L, const char *subject, const char *cause);

/* Frees `problem` and raises it as the caller's mistake. */
int stack_raise(lua_State *L, struct buffer *problem);

/* Raises unless the argument is absent, or a table with no keys but `names`. Absent becomes an empty table. */
void stack_check_options(lua_State *L, int argument, const char *owner, const char *const *names);

/* Set a field of the table on top. */
void stack_set_string(lua_State *L, const char *name, const char *value);
void stack_set_integer(lua_State *L, const char *name, lua_Integer value);
void stack_set_boolean(lua_State *L, const char *name, bool value);
