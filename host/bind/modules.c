#include "bind/modules.h"

#include "base/memory.h"
#include "embed/embedded.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <errno.h>
#include <string.h>

int luaopen_cjson(lua_State *L);

static const luaL_Reg native_modules[] = {
    {"luahook", open_luahook},
    {"luahook.json", open_json},
    {"luahook.path", open_path},
    {"luahook.re", open_re},
    {"luahook.shell", open_shell},
    {"luahook.native.files", open_files},
    {"luahook.native.programs", open_programs},
    {"luahook.native.session", open_session},
    {"luahook.native.state", open_state},
#ifdef LUAHOOK_CJSON
    {"cjson", luaopen_cjson}, /* a static binary can load no C module, and much existing Lua asks for this one */
#endif
};

/* Pushes the loader of a built-in module, if there is one. */
static bool push_built_in(lua_State *L, const char *name) {
  for (size_t i = 0; i < COUNT_OF(native_modules); i++) {
    if (strcmp(name, native_modules[i].name) != 0) continue;
    lua_pushcfunction(L, native_modules[i].func);
    return true;
  }
  if (!text_starts_with(text_of(name), "luahook.")) return false;
  const char *path = lua_pushfstring(L, "lua/%s.lua", luaL_gsub(L, name, ".", "/"));
  const struct embedded *file = embedded_files;
  while (file->path && strcmp(file->path, path) != 0) file++;
  lua_pop(L, 2);
  if (file->path && luaL_loadbufferx(L, (const char *)file->data, file->size, name, "b") != LUA_OK) lua_error(L);
  return file->path;
}

static bool push_library(lua_State *L, const char *file) {
  struct buffer source = {0};
  const char *problem = directory_read(vm_of(L)->directory, file, &source);
  bool missing = problem && (errno == ENOENT || errno == ENOTDIR);
  int status = problem ? LUA_OK : vm_load(L, buffer_text(&source), file);
  buffer_free(&source);
  if (problem && !missing) luaL_error(L, "%s: %s", file, problem);
  if (status != LUA_OK) lua_error(L);
  return !missing;
}

int modules_search(lua_State *L) {
  const char *name = stack_check_string(L, 1);
  if (push_built_in(L, name)) return 1;
  if (!vm_of(L)->directory) return 0;
  /* With its dots made slashes, a name cannot climb out of lib/. */
  const char *stem = luaL_gsub(L, name, ".", "/"), *file = lua_pushfstring(L, "lib/%s.lua", stem);
  if (!push_library(L, file) && !push_library(L, lua_pushfstring(L, "lib/%s/init.lua", stem)))
    lua_pushfstring(L, "no file %s in the scripts directory", file);
  return 1;
}

static int load_built_in(lua_State *L) {
  if (!push_built_in(L, lua_tostring(L, 1))) return luaL_error(L, "no built-in module %s", lua_tostring(L, 1));
  lua_call(L, 0, 1);
  return 1;
}

void modules_require(lua_State *L, const char *name) { luaL_requiref(L, name, load_built_in, false); }
