/* Runs bundle.lua in the build, with the very Lua library that will load the bytecode which it writes.
 *
 *     bundle SCRIPT ARGUMENT...
 */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_checkstack(L, argc, NULL);
  int status = luaL_loadfile(L, argv[1]);
  for (int i = 2; i < argc && status == LUA_OK; i++) lua_pushstring(L, argv[i]);
  if (status == LUA_OK) status = lua_pcall(L, argc - 2, 0, 0);
  if (status != LUA_OK) fprintf(stderr, "bundle: %s\n", lua_tostring(L, -1));
  lua_close(L);
  return status != LUA_OK;
}
