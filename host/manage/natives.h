/* The modules in C that only commands can require. lua/types/cli/ describes them. */
#pragma once

#include <lua.h>

int open_tables(lua_State *L);
int open_dialects(lua_State *L);
int open_effects(lua_State *L);
int open_packs(lua_State *L);
int open_entries(lua_State *L);
int open_system(lua_State *L);
