/* luahook.native.state: the stores behind hook.state. Values cross as JSON text. */
#include "directory/storage.h"
#include "directory/store.h"
#include "os/file.h"
#include "vm/bind/modules.h"
#include "vm/encode.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <stdlib.h>
#include <string.h>

#define STORE "luahook.Store"
#define FILE_NAME "state.jsonl"

enum scope { SESSION, PROJECT };

static const char *const scope_names[] = {"session", "project", NULL};

static int release(lua_State *L) {
  store_close(luaL_checkudata(L, 1, STORE));
  return 0;
}

/* Each scope has one store, kept in the registry, so that closing the state gives up a lock that is still held. */
static struct store *store_argument(lua_State *L) {
  const void *key = &scope_names[luaL_checkoption(L, 1, NULL, scope_names)];
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TNIL) {
    *(struct store *)lua_newuserdatauv(L, sizeof(struct store), 0) = (struct store){0};
    luaL_setmetatable(L, STORE);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
  }
  return lua_touserdata(L, -1);
}

static int finish(lua_State *L, struct store *store, const char *problem) {
  int results =
      problem ? stack_failure(L, store->path ? store->path : "state", problem) : (lua_pushboolean(L, true), 1);
  store_close(store);
  return results;
}

/* A merge that fails leaves the worktree's file as it is, for the next call to try again. */
static void merge_worktree_store(struct vm *vm, enum scope scope, const char *path) {
  char *own = storage_worktree_path(vm->directory, vm->call, scope == SESSION, FILE_NAME);
  if (own && strcmp(own, path) != 0 && file_exists(own)) store_merge(path, own, vm_deadline(vm));
  free(own);
}

static int state_open(lua_State *L) {
  enum scope scope = (enum scope)luaL_checkoption(L, 1, NULL, scope_names);
  bool lock = lua_toboolean(L, 2);
  struct store *store = store_argument(L);
  struct vm *vm = vm_of(L);
  if (!vm->directory) return stack_failure(L, "state", "there is no scripts directory");
  char *path = scope == SESSION ? storage_session_path(vm->directory, vm->call, FILE_NAME)
                                : storage_project_path(vm->directory, vm->call, FILE_NAME);
  store_close(store);
  if (path && scope == PROJECT && lock) storage_prepare_project(vm->directory, vm->call, path);
  if (path && scope == SESSION) storage_renew(path);
  if (path && scope == SESSION && lock) storage_prepare_session(path);
  if (path) merge_worktree_store(vm, scope, path);
  const char *problem = store_open(store, path, lock, vm_deadline(vm));
  if (store->warning.size) vm->owner->warn(store->warning.data);
  if (problem) return finish(L, store, problem);
  lua_pushboolean(L, true);
  return 1;
}

static int state_get(lua_State *L) {
  struct text key = stack_check_text(L, 2), value = store_get(store_argument(L), key);
  if (value.size)
    stack_push_text(L, value);
  else
    lua_pushnil(L);
  return 1;
}

static int state_put(lua_State *L) {
  struct text key = stack_check_text(L, 2);
  lua_settop(L, 3);
  struct store *store = store_argument(L);
  struct buffer value = {0};
  encode_line(L, 3, &value);
  store_put(store, key, buffer_text(&value));
  buffer_free(&value);
  return 0;
}

static int state_is_open(lua_State *L) {
  lua_pushboolean(L, store_argument(L)->path != NULL);
  return 1;
}

static int state_commit(lua_State *L) {
  struct store *store = store_argument(L);
  return finish(L, store, store_commit(store));
}

/* Serves as `__close`, so its argument is a list that holds the scope. */
static int state_discard(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_rawgeti(L, 1, 1);
  lua_replace(L, 1);
  store_close(store_argument(L));
  return 0;
}

static int state_storage_path(lua_State *L) {
  stack_push_owned(L, storage_path(stack_check_string(L, 1)));
  return 1;
}

int open_state(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"open", state_open},
      {"is_open", state_is_open},
      {"get", state_get},
      {"put", state_put},
      {"commit", state_commit},
      {"discard", state_discard},
      {"storage_path", state_storage_path},
      {0},
  };
  luaL_newmetatable(L, STORE);
  lua_pushcfunction(L, release);
  lua_setfield(L, -2, "__gc");
  luaL_newlib(L, functions);
  return 1;
}
