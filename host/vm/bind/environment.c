/* The standard library, as scripts get it. */
#include "base/memory.h"
#include "directory/pack.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <lualib.h>
#include <stdlib.h>

/* One test build leaves Lua's whole library in a pack, to show that the kernel's wall holds without this one. */
#ifdef LUAHOOK_WITHOUT_LUA_WALL
#define is_walled(L) false
#else
#define is_walled(L) vm_is_confined(L)
#endif

static void set_function(lua_State *L, const char *name, lua_CFunction function) {
  lua_pushcfunction(L, function);
  lua_setfield(L, -2, name);
}

static void remove_field(lua_State *L, const char *name) {
  lua_pushnil(L);
  lua_setfield(L, -2, name);
}

/* Removes from the table on top all but `names`. */
static void keep_only(lua_State *L, const char *const *names) {
  for (lua_pushnil(L); lua_next(L, -2);) {
    lua_pop(L, 1);
    if (text_index_in(stack_text(L, -1), names) < 0) {
      lua_pushvalue(L, -1);
      lua_pushnil(L);
      lua_rawset(L, -4);
    }
  }
}

static int refuse_exit(lua_State *L) {
  vm_stop(vm_of(L), L, "called os.exit; return a reply instead, such as { deny = \"why\" } in place of exit 2");
}

static int granted_variable(lua_State *L) {
  const char *name = stack_check_string(L, 1);
  lua_pushstring(L, pack_grants(vm_of(L)->directory, "env", name) ? getenv(name) : NULL);
  return 1;
}

static int open_os(lua_State *L) {
  luaopen_os(L);
  if (is_walled(L)) {
    keep_only(L, (const char *const[]){"clock", "date", "difftime", "time", NULL});
    set_function(L, "getenv", granted_variable);
  }
  set_function(L, "exit", refuse_exit);
  return 1;
}

static int open_io(lua_State *L) {
  vm_of(L)->has_finalizers = true; /* which flush the files that are left open */
  return luaopen_io(L);
}

/* The working directory is someone's checkout, so nothing is searched until a script sets `package.path` itself. */
static int open_package(lua_State *L) {
  enum { FILE_SEARCHER = 2 };
  lua_getglobal(L, "require");
  int ours = lua_gettop(L);
  luaopen_package(L);
  lua_getglobal(L, "require");
  lua_setfield(L, LUA_REGISTRYINDEX, MODULES_FALLBACK);
  lua_pushvalue(L, ours);
  lua_setglobal(L, "require");
  stack_set_string(L, "path", "");
  stack_set_string(L, "cpath", "");
  remove_field(L, "loadlib");
  lua_getfield(L, -1, "searchers");
  for (lua_Integer searcher = luaL_len(L, -1); searcher > FILE_SEARCHER; searcher--) { /* those for C modules */
    lua_pushnil(L);
    lua_rawseti(L, -2, searcher);
  }
  lua_rawgeti(L, -1, FILE_SEARCHER);
  lua_pushvalue(L, 1); /* the table that scripts see, so that it finds their `path` */
  lua_setupvalue(L, -2, 1);
  lua_pop(L, 2);
  return 1;
}

/* Opening them all would take longer than most handlers do, so each starts as an empty table that fills on first use.
 */
static const struct library {
  const char *name;
  lua_CFunction open;
  bool in_packs;
} libraries[] = {
    {LUA_COLIBNAME, luaopen_coroutine, true}, {LUA_TABLIBNAME, luaopen_table, true},
    {LUA_MATHLIBNAME, luaopen_math, true},    {LUA_UTF8LIBNAME, luaopen_utf8, true},
    {LUA_OSLIBNAME, open_os, true},           {LUA_IOLIBNAME, open_io, false},
    {LUA_LOADLIBNAME, open_package, false},
};

/* Its address is the registry's key for a table that maps each library that is still empty to what opens it. */
static const char openers_key;

/* Fills the first argument, if it is a library that is still empty. */
static void fill_library(lua_State *L) {
  int top = lua_gettop(L), openers = top + 2, opened = top + 3;
  if (!lua_istable(L, 1) || !lua_getmetatable(L, 1)) return;
  lua_rawgetp(L, LUA_REGISTRYINDEX, &openers_key);
  lua_pushvalue(L, 1);
  if (lua_rawget(L, openers) == LUA_TFUNCTION) {
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    lua_rawset(L, openers);
    lua_pushnil(L);
    lua_setmetatable(L, 1);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    for (lua_pushnil(L); lua_next(L, opened); lua_rawset(L, 1)) {
      lua_pushvalue(L, -2);
      lua_insert(L, -2);
    }
  }
  lua_settop(L, top);
}

static int fill_and_get(lua_State *L) {
  fill_library(L);
  lua_settop(L, 2);
  lua_rawget(L, 1);
  return 1;
}

static int fill_and_set(lua_State *L) {
  fill_library(L);
  lua_settop(L, 3);
  lua_rawset(L, 1);
  return 0;
}

/* Stands in for a base function that passes over metamethods. The upvalue is Lua's own. */
static int fill_and_call(lua_State *L) {
  fill_library(L);
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int base_setmetatable(lua_State *L) {
  lua_pushliteral(L, "__gc");
  if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL) vm_of(L)->has_finalizers = true;
  lua_pop(L, 1);
  return fill_and_call(L);
}

static int base_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  fill_library(L);
  if (lua_next(L, 1)) return 2;
  lua_pushnil(L);
  return 1;
}

/* As in plain Lua, the iterator is the very function that scripts know as `next`. */
static int base_pairs(lua_State *L) {
  luaL_checkany(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) return lua_tocfunction(L, lua_upvalueindex(1))(L);
  lua_pushcfunction(L, base_next);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

/* With the globals on top, replaces each function that could tell an empty library from a full one. */
static void hide_empty_libraries(lua_State *L) {
  static const luaL_Reg wrappers[] = {
      {"getmetatable", fill_and_call}, {"setmetatable", base_setmetatable},
      {"rawget", fill_and_call},       {"rawset", fill_and_call},
      {"pairs", base_pairs},
  };
  for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
    lua_getfield(L, -1, wrappers[i].name);
    lua_pushcclosure(L, wrappers[i].func, 1);
    lua_setfield(L, -2, wrappers[i].name);
  }
  set_function(L, "next", base_next);
}

/* With the globals on top. */
static void offer_libraries(lua_State *L) {
  static const luaL_Reg fillers[] = {{"__index", fill_and_get}, {"__newindex", fill_and_set}, {0}};
  int globals = lua_gettop(L), loaded = globals + 1, openers = globals + 2, metatable = globals + 3;
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_createtable(L, 0, COUNT_OF(libraries));
  lua_pushvalue(L, openers);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &openers_key);
  luaL_newlibtable(L, fillers);
  luaL_setfuncs(L, fillers, 0);
  for (const struct library *library = libraries; library < libraries + COUNT_OF(libraries); library++) {
    if (!library->in_packs && is_walled(L)) continue;
    lua_newtable(L);
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_setfield(L, globals, library->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, loaded, library->name);
    lua_pushcfunction(L, library->open);
    lua_rawset(L, openers);
  }
  lua_settop(L, globals);
}

/* Bytecode is not checked by Lua, and can do anything that the process can. */
static int load_text_only(lua_State *L) {
  enum { MODE = 3 };
  if (lua_gettop(L) < MODE) lua_settop(L, MODE);
  lua_pushliteral(L, "t");
  lua_replace(L, MODE);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

/* With the globals on top. */
static void wall_off_base(lua_State *L) {
  keep_only(L, (const char *const[]){"_G",           "_VERSION", "assert",       "collectgarbage", "error",
                                     "getmetatable", "ipairs",   "load",         "next",           "pairs",
                                     "pcall",        "print",    "rawequal",     "rawget",         "rawlen",
                                     "rawset",       "select",   "setmetatable", "require",        "tonumber",
                                     "tostring",     "type",     "warn",         "xpcall",         NULL});
  lua_getfield(L, -1, "load");
  lua_pushcclosure(L, load_text_only, 1);
  lua_setfield(L, -2, "load");
}

/* A misspelt name would be nil, and `{ deny = reasn }` no refusal. Those that portable code tests for stay nil. */
static int undefined_global(lua_State *L) {
  static const char *const optional[] = {"debug",   "jit",        "bit",      "bit32",    "unpack",  "setfenv",
                                         "getfenv", "loadstring", "newproxy", "module",   "arg",     "ngx",
                                         "vim",     "io",         "dofile",   "loadfile", "package", NULL};
  if (lua_type(L, 2) != LUA_TSTRING || text_index_in(stack_text(L, 2), optional) >= 0) return 0;
  bool is_hook = text_is(stack_text(L, 2), "hook");
  return luaL_error(L, "`%s` is not defined; %s", lua_tostring(L, 2),
                    is_hook ? "start the file with: local hook = require \"luahook\""
                            : "is it misspelt, or out of scope?");
}

void environment_fill(lua_State *L) {
  if (vm_of(L)->has_libraries) return;
  vm_of(L)->has_libraries = true;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_pushglobaltable(L);
  lua_pushnil(L);
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
  luaL_requiref(L, LUA_GNAME, luaopen_base, true);
  if (is_walled(L)) wall_off_base(L);
  luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
  lua_pop(L, 1);
  offer_libraries(L);
  hide_empty_libraries(L);
  lua_createtable(L, 0, 1);
  set_function(L, "__index", undefined_global);
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}
