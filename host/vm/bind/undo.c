/* luahook.native.undo: opens the store behind hook.undo, and keeps it within its limits.
 * lua/types/native/undo.lua describes each call. */
#include "vm/bind/undo.h"

#include "directory/storage.h"
#include "os/content.h"
#include "os/path.h"
#include "os/platform.h"
#include "undo/commit.h"
#include "undo/walk.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define STORE "luahook.UndoStore"
#define STARTER "PreToolUse/undo.lua"

struct undo_store *undo_check_store(lua_State *L) {
  struct undo_store *store = luaL_checkudata(L, 1, STORE);
  luaL_argcheck(L, store->archive.folder, 1, "the store is closed");
  return store;
}

struct listing *undo_check_draft(lua_State *L) {
  struct undo_store *store = undo_check_store(L);
  if (!store->is_sorted) listing_sort(&store->draft);
  store->is_sorted = true;
  return &store->draft;
}

const char *undo_check_name(lua_State *L, int argument) {
  const char *name = stack_check_string(L, argument);
  luaL_argcheck(L, !strchr(name, '/'), argument, "not the name of a record");
  return name;
}

bool undo_open_record(lua_State *L, int argument, struct record *record) {
  char *path = archive_record_path(undo_check_store(L)->archive.folder, undo_check_name(L, argument));
  bool is_open = record_open(record, path);
  free(path);
  return is_open;
}

microseconds undo_deadline_at(lua_State *L, int index) {
  microseconds now = clock_now();
  double left = luaL_checknumber(L, index) - clock_to_seconds(now);
  return now + clock_from_seconds(left > 0 ? left : 0);
}

/* Pushes the store's folder, or nil. */
static const char *push_folder(lua_State *L) {
  stack_push_owned(L, storage_path("undo"));
  return lua_tostring(L, -1);
}

static int undo_folder(lua_State *L) {
  push_folder(L);
  return 1;
}

/* It takes no lock, so that a checkpoint can be marked as missed when the lock was the trouble. */
static int undo_mark(lua_State *L) {
  const char *name = undo_check_name(L, 1);
  enum record_mark mark = (enum record_mark)luaL_checkoption(L, 2, NULL, record_mark_names);
  const char *folder = push_folder(L);
  char *path = folder ? archive_record_path(folder, name) : NULL;
  lua_pushboolean(L, path && record_set_mark(path, mark));
  free(path);
  return 1;
}

static void push_hash(lua_State *L, struct text text) {
  struct buffer hash = {0};
  buffer_add_hash(&hash, text_hash(text));
  stack_push_buffer(L, &hash);
}

static int undo_hash(lua_State *L) {
  push_hash(L, stack_check_text(L, 1));
  return 1;
}

static int undo_identity(lua_State *L) {
  struct file_identity identity;
  if (!platform_identify(stack_check_string(L, 1), &identity)) return 0;
  push_hash(L, (struct text){(const char *)&identity, sizeof identity});
  return 1;
}

static void add_field(struct buffer *lines, const struct json *object, const char *name) {
  struct buffer scratch = {0};
  buffer_add(lines, json_text(json_get(object, name), &scratch));
  buffer_add_byte(lines, '\n');
  buffer_free(&scratch);
}

/* Not every client gives a call an id, so its command or its files are part of the key. */
static int undo_call_key(lua_State *L) {
  const struct call *call = vm_of(L)->call;
  struct buffer lines = {0};
  add_field(&lines, call->event, "session_id");
  add_field(&lines, call->event, "tool_use_id");
  add_field(&lines, call_input(call), "command");
  struct tool_use use = call_use(call);
  for (size_t i = 0; i < use.path_count; i++) buffer_add_line(&lines, text_of(use.paths[i].path));
  tool_use_free(&use);
  push_hash(L, buffer_text(&lines));
  buffer_free(&lines);
  return 1;
}

static int undo_take_call(lua_State *L) {
  const char *key = undo_check_name(L, 1), *folder = push_folder(L);
  char *path = folder ? archive_call_path(folder, key) : NULL;
  lua_pushboolean(L, path && content_remove(path));
  free(path);
  return 1;
}

static int undo_look(lua_State *L) {
  const char *path = stack_check_string(L, 1);
  struct listing listing = {0};
  walk_tree(&listing, path, &(struct walk){0});
  undo_push_item(L, &listing, listing_at(&listing, 0));
  listing_free(&listing);
  return 1;
}

static int undo_is_in_force(lua_State *L) {
  const struct directory *directory = vm_of(L)->directory;
  struct names handlers = {0};
  if (directory) directory_handlers(directory, "PreToolUse", &handlers);
  bool has_starter = false;
  for (size_t i = 0; i < handlers.count; i++) {
    if (strcmp(handlers.items[i], STARTER) == 0) has_starter = true;
    free(handlers.items[i]);
  }
  free((void *)handlers.items);
  lua_pushboolean(L, has_starter);
  return 1;
}

static int undo_is_denied(lua_State *L) {
  lua_pushboolean(L, vm_of(L)->call->denied);
  return 1;
}

static int store_close(lua_State *L) {
  struct undo_store *store = luaL_checkudata(L, 1, STORE);
  archive_close(&store->archive);
  listing_free(&store->draft);
  return 0;
}

static int store_keep_only_changed(lua_State *L) {
  lua_pushboolean(L, commit_only_changed(&undo_check_store(L)->archive, undo_check_name(L, 2)));
  return 1;
}

static int store_status(lua_State *L) {
  const struct archive_status *status = &undo_check_store(L)->archive.status;
  lua_createtable(L, 0, 4);
  stack_set_integer(L, "most_bytes", status->most_bytes);
  stack_set_integer(L, "keep_seconds", status->keep_seconds);
  stack_set_integer(L, "bytes", status->bytes);
  stack_set_integer(L, "last_id", status->next_record - 1);
  return 1;
}

static int true_or_failure(lua_State *L, const struct archive *archive, const char *problem) {
  lua_pushboolean(L, true);
  return problem ? stack_failure(L, archive->folder, problem) : 1;
}

static int store_set_limits(lua_State *L) {
  struct archive *archive = &undo_check_store(L)->archive;
  int64_t most_bytes = luaL_checkinteger(L, 2), keep_seconds = luaL_checkinteger(L, 3);
  if (!archive_start_change(archive)) return true_or_failure(L, archive, strerror(errno));
  archive->status.most_bytes = most_bytes;
  archive->status.keep_seconds = keep_seconds;
  archive_sweep(archive, 0, NULL);
  return true_or_failure(L, archive, NULL);
}

static int store_sweep(lua_State *L) {
  archive_sweep(&undo_check_store(L)->archive, 0, NULL);
  return 0;
}

static int store_empty(lua_State *L) {
  struct archive *archive = &undo_check_store(L)->archive;
  return true_or_failure(L, archive, archive_empty(archive));
}

/* Most calls open no store, so its methods are made only here. */
static void push_metatable(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"__gc", store_close},
      {"__close", store_close},
      {"keep_only_changed", store_keep_only_changed},
      {"status", store_status},
      {"set_limits", store_set_limits},
      {"sweep", store_sweep},
      {"empty", store_empty},
      {0},
  };
  if (!luaL_newmetatable(L, STORE)) return;
  luaL_setfuncs(L, methods, 0);
  luaL_setfuncs(L, undo_draft_methods, 0);
  luaL_setfuncs(L, undo_restore_methods, 0);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
}

static int undo_open(lua_State *L) {
  microseconds deadline = undo_deadline_at(L, 1);
  const char *folder = push_folder(L);
  if (!folder) return stack_failure(L, "the undo store", "there is no home folder");
  struct undo_store *store = lua_newuserdatauv(L, sizeof *store, 0);
  *store = (struct undo_store){0};
  push_metatable(L);
  lua_setmetatable(L, -2);
  const char *problem = archive_open(&store->archive, folder, deadline);
  return problem ? stack_failure(L, folder, problem) : 1;
}

int open_undo(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"folder", undo_folder},
      {"open", undo_open},
      {"mark", undo_mark},
      {"hash", undo_hash},
      {"identity", undo_identity},
      {"call_key", undo_call_key},
      {"take_call", undo_take_call},
      {"look", undo_look},
      {"is_in_force", undo_is_in_force},
      {"is_denied", undo_is_denied},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
