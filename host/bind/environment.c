/* The globals that a script starts with. */
#include "base/memory.h"
#include "base/spelling.h"
#include "bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <lualib.h>

static const luaL_Reg libraries[] = {
    {LUA_GNAME, luaopen_base},        {LUA_LOADLIBNAME, luaopen_package}, {LUA_COLIBNAME, luaopen_coroutine},
    {LUA_TABLIBNAME, luaopen_table},  {LUA_IOLIBNAME, luaopen_io},        {LUA_OSLIBNAME, luaopen_os},
    {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
};

/* A misspelt name would be nil, and `{ deny = reasn }` no refusal. Those that portable code tests for stay nil. */
static int undefined_global(lua_State *L) {
  static const char *const optional[] = {"debug",   "jit",        "bit",      "bit32",    "unpack",  "setfenv",
                                         "getfenv", "loadstring", "newproxy", "module",   "arg",     "ngx",
                                         "vim",     "io",         "dofile",   "loadfile", "package", NULL};
  if (lua_type(L, 2) != LUA_TSTRING || spelling_find(stack_text(L, 2), optional) >= 0) return 0;
  bool is_hook = text_is(stack_text(L, 2), "hook");
  return luaL_error(L, "`%s` is not defined; %s", lua_tostring(L, 2),
                    is_hook ? "start the file with: local hook = require \"luahook\""
                            : "is it misspelt, or out of scope?");
}

static int refuse_exit(lua_State *L) {
  vm_stop(vm_of(L), L, "called os.exit; return a reply instead, such as { deny = \"why\" } in place of exit 2");
}

/* Only what the scripts directory holds is found: the working directory is someone's checkout. */
static void restrict_require(lua_State *L) {
  enum { FILE_SEARCHER = 3 };
  lua_getglobal(L, LUA_LOADLIBNAME);
  stack_set_string(L, "path", "");
  stack_set_string(L, "cpath", "");
  lua_pushnil(L);
  lua_setfield(L, -2, "loadlib");
  lua_getfield(L, -1, "searchers");
  lua_rawgeti(L, -1, 2); /* Lua's own file searcher moves behind ours, for a script that sets package.path */
  lua_rawseti(L, -2, FILE_SEARCHER);
  lua_pushcfunction(L, modules_search);
  lua_rawseti(L, -2, 2);
  lua_pushnil(L);
  lua_rawseti(L, -2, FILE_SEARCHER + 1);
  lua_pop(L, 2);
}

void environment_open(lua_State *L) {
  for (size_t i = 0; i < COUNT_OF(libraries); i++) {
    luaL_requiref(L, libraries[i].name, libraries[i].func, true);
    lua_pop(L, 1);
  }
  restrict_require(L);

  lua_getglobal(L, LUA_OSLIBNAME);
  lua_pushcfunction(L, refuse_exit);
  lua_setfield(L, -2, "exit");

  lua_pushglobaltable(L);
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, undefined_global);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  lua_pop(L, 2);
}
