#include "vm/bind/modules.h"

#include "base/memory.h"
#include "embed/embedded.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <errno.h>
#include <string.h>

int luaopen_cjson(lua_State *L);

static const struct native_module {
  const char *name;
  lua_CFunction open;
  bool touches_nothing; /* so a pack gets the real one */
} native_modules[] = {
    {"luahook", open_luahook, true},
    {"luahook.json", open_json, true},
    {"luahook.path", open_path, true},
    {"luahook.re", open_re, true},
    {"luahook.shell", open_shell, true},
    {"luahook.native.approval", open_approval},
    {"luahook.native.bridge", open_bridge, true},
    {"luahook.native.descriptions", open_descriptions},
    {"luahook.native.files", open_files},
    {"luahook.native.listings", open_listings},
    {"luahook.native.programs", open_programs},
    {"luahook.native.script", open_script},
    {"luahook.native.secrets", open_secrets, true},
    {"luahook.native.session", open_session},
    {"luahook.native.state", open_state},
    {"luahook.native.tools", open_tools, true},
    {"luahook.native.undo", open_undo},
#ifdef LUAHOOK_CJSON
    {"cjson", luaopen_cjson, true}, /* a static binary can load no C module, and much existing Lua asks for this one */
#endif
};

/* Those in Lua that are granted whole, and so run outside the sandbox. */
static const char *const brokered_modules[] = {"luahook.git", "luahook.setenv", NULL};

static int open_proxy(lua_State *L) {
  modules_require(L, "luahook.pack.proxy");
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

void modules_load_embedded(lua_State *L, const struct embedded *file) {
  if (luaL_loadbufferx(L, (const char *)file->data, file->size, file->path, "b") != LUA_OK) lua_error(L);
}

static bool push_embedded(lua_State *L, const char *name) {
  if (!text_starts_with(text_of(name), "luahook.")) return false;
  const char *path = lua_pushfstring(L, "lua/%s.lua", luaL_gsub(L, name, ".", "/"));
  const struct embedded *file = embedded_find(&embedded_files, text_of(path));
  lua_pop(L, 2);
  if (file) modules_load_embedded(L, file);
  return file;
}

/* Pushes the loader of a built-in module, if there is one. */
static bool push_built_in(lua_State *L, const char *name) {
  lua_CFunction open = vm_is_confined(L) && text_index_in(text_of(name), brokered_modules) >= 0 ? open_proxy : NULL;
  for (const struct native_module *module = native_modules; module < native_modules + COUNT_OF(native_modules);
       module++)
    if (strcmp(name, module->name) == 0)
      open = module->touches_nothing || !vm_is_confined(L) ? module->open : open_proxy;
  if (open) lua_pushcfunction(L, open);
  return open || push_embedded(L, name);
}

static bool push_library(lua_State *L, const char *file) {
  struct buffer source = {0};
  const char *problem = vm_of(L)->owner->read_script(vm_of(L)->directory, file, &source);
  bool missing = problem && (errno == ENOENT || errno == ENOTDIR);
  int status = problem ? LUA_OK : vm_load(L, buffer_text(&source), file);
  buffer_free(&source);
  if (problem && !missing) luaL_error(L, "%s: %s", file, problem);
  if (status != LUA_OK) lua_error(L);
  return !missing;
}

/* With its dots made slashes, a name cannot climb out of lib/. */
static bool push_from_directory(lua_State *L, const char *name) {
  if (!vm_of(L)->directory) return false;
  const char *stem = luaL_gsub(L, name, ".", "/");
  return push_library(L, lua_pushfstring(L, "lib/%s.lua", stem)) ||
         push_library(L, lua_pushfstring(L, "lib/%s/init.lua", stem));
}

int modules_require_by_name(lua_State *L) {
  enum { NAME = 1, LOADED };
  const char *name = stack_check_string(L, NAME);
  lua_settop(L, NAME);
  if (!text_starts_with(text_of(name), "luahook")) environment_fill(L); /* It may be `string` or `table`. */
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  if (lua_getfield(L, LOADED, name) != LUA_TNIL) return 1;
  if (!push_built_in(L, name) && !push_from_directory(L, name) &&
      lua_getfield(L, LUA_REGISTRYINDEX, MODULES_FALLBACK) == LUA_TNIL)
    return luaL_error(L, "module '%s' not found: there is no lib/%s.lua in the scripts directory", name,
                      luaL_gsub(L, name, ".", "/"));
  lua_pushvalue(L, NAME);
  lua_call(L, 1, 1);
  if (lua_isnil(L, -1) && lua_getfield(L, LOADED, name) == LUA_TNIL) lua_pushboolean(L, true);
  lua_pushvalue(L, -1);
  lua_setfield(L, LOADED, name);
  return 1;
}

void modules_require(lua_State *L, const char *name) {
  lua_pushcfunction(L, modules_require_by_name);
  lua_pushstring(L, name);
  lua_call(L, 1, 1);
}
