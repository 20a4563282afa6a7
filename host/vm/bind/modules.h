/* What `require` finds: the host's modules in C, those embedded from lua/, and the scripts directory's lib/. */
#pragma once

#include "embed/embedded.h"

#include <lua.h>
#include <stdbool.h>

/* Gives a bare state `require`, and the standard library for when it is first used. */
void environment_open(lua_State *L);

/* Opens that library now, unless it is open. */
void environment_fill(lua_State *L);

/* The global `require`. */
int modules_require_by_name(lua_State *L);

/* Where the registry holds Lua's own `require`, once a script has opened `package` to set its path or preload. */
#define MODULES_FALLBACK "luahook.require"

/* Pushes the module, loading it if need be, whatever a script has done to `require`. */
void modules_require(lua_State *L, const char *name);

/* Pushes the function that an embedded Lua file was compiled to. */
void modules_load_embedded(lua_State *L, const struct embedded *file);

int open_descriptions(lua_State *L);
int open_luahook(lua_State *L);
int open_json(lua_State *L);
int open_path(lua_State *L);
int open_re(lua_State *L);
int open_shell(lua_State *L);
int open_approval(lua_State *L);
int open_bridge(lua_State *L);
int open_files(lua_State *L);
int open_listings(lua_State *L);
int open_programs(lua_State *L);
int open_script(lua_State *L);
int open_secrets(lua_State *L);
int open_session(lua_State *L);
int open_state(lua_State *L);
int open_tools(lua_State *L);
int open_undo(lua_State *L);
