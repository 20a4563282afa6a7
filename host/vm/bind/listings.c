/* luahook.native.listings: what lets a search skip the folders that have not changed since the session's last one. */
#include "base/memory.h"
#include "directory/storage.h"
#include "os/file.h"
#include "os/tree.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <stdlib.h>

enum { LARGEST_MEGABYTES = 4 };

static int listings_stamp(lua_State *L) {
  struct file_stamp stamp;
  bool is_reliable =
      tree_stamp(stack_check_string(L, 1), &stamp) && stamp.kind == FILE_FOLDER && tree_is_settled(&stamp);
  if (!is_reliable) return 0;
  int64_t parts[] = {(int64_t)stamp.device, (int64_t)stamp.inode, stamp.modified, stamp.changed};
  lua_pushlstring(L, (const char *)parts, sizeof parts);
  return 1;
}

/* A session's subagents may each have a worktree, and another version of luahook may look for other files. */
static char *listings_path(lua_State *L) {
  struct call *call = vm_of(L)->call;
  struct buffer name = {0};
  buffer_add_string(&name, LUAHOOK_VERSION "-");
  buffer_add_hash(&name, text_hash(text_of(call_project(call))));
  char *path = storage_shared_session_path("listings", call, buffer_text(&name));
  buffer_free(&name);
  return path;
}

static int listings_load(lua_State *L) {
  char *path = listings_path(L);
  struct buffer content = {0};
  if (path) file_read(path, LARGEST_MEGABYTES * MEGABYTE, &content);
  free(path);
  stack_push_buffer(L, &content);
  return 1;
}

/* A failure only costs the next search some time. */
static int listings_save(lua_State *L) {
  struct text content = stack_check_text(L, 1);
  char *path = listings_path(L);
  if (!path) return 0;
  storage_prepare_session(path);
  file_replace(path, content, STORAGE_MODE);
  free(path);
  return 0;
}

int open_listings(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"stamp", listings_stamp}, {"load", listings_load}, {"save", listings_save}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
