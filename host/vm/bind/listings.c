/* luahook.native.listings: what lets a search skip the folders that have not changed since the last one. */
#include "base/memory.h"
#include "directory/storage.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/parallel.h"
#include "os/tree.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_MEGABYTES = 16, UNKNOWN_STAMP = 0, BATCH_SIZE = 128 };

/* It is part of each stamp, since some file systems do not keep a folder's times. */
static int64_t current_hour(void) { return tree_now() / (3600 * NANOSECONDS_PER_SECOND); }

static lua_Integer stamp_of(const char *path, int64_t hour) {
  struct file_stamp stamp;
  bool is_reliable = tree_stamp(path, &stamp) && stamp.kind == FILE_FOLDER && tree_is_settled(&stamp);
  if (!is_reliable) return UNKNOWN_STAMP;
  int64_t parts[] = {(int64_t)stamp.device, (int64_t)stamp.inode, stamp.modified, stamp.changed, hour};
  return (lua_Integer)text_hash((struct text){(const char *)parts, sizeof parts});
}

static int listings_stamp(lua_State *L) {
  lua_pushinteger(L, stamp_of(stack_check_string(L, 1), current_hour()));
  return 1;
}

struct record {
  const char *path;
  lua_Integer stamp;
};

struct check {
  struct record *records;
  size_t count, fewest;
  microseconds deadline;
  int64_t hour;
};

/* With no `records`, it only counts them. */
static size_t unpack_records(struct text packed, struct record *records) {
  struct record record;
  size_t count = 0, path_offset = sizeof record.stamp + 1;
  for (size_t at = 0; at + path_offset < packed.size; count++) {
    memcpy(&record.stamp, packed.data + at, sizeof record.stamp);
    record.path = packed.data + at + path_offset; /* a Lua string always ends in a NUL */
    at += path_offset + strlen(record.path) + 1;
    if (records) records[count] = record;
  }
  return count;
}

/* Makes each stamp unknown that no longer holds. */
static void check_batch(size_t batch, size_t thread, void *context) {
  (void)thread;
  const struct check *check = context;
  size_t first = batch * BATCH_SIZE;
  for (size_t i = first; i < first + BATCH_SIZE && i < check->count; i++) {
    if (i >= check->fewest && clock_now() > check->deadline) return;
    struct record *record = &check->records[i];
    if (stamp_of(record->path, check->hour) != record->stamp) record->stamp = UNKNOWN_STAMP;
  }
}

static int listings_changed(lua_State *L) {
  struct text packed = stack_check_text(L, 1);
  struct check check = {
      .count = unpack_records(packed, NULL),
      .fewest = (size_t)luaL_checkinteger(L, 2),
      .deadline = clock_now() + clock_from_seconds(luaL_checknumber(L, 3)),
      .hour = current_hour(),
  };
  check.records = lua_newuserdatauv(L, check.count * sizeof *check.records, 0);
  unpack_records(packed, check.records);
  parallel_run((check.count + BATCH_SIZE - 1) / BATCH_SIZE, check_batch, &check);

  lua_newtable(L);
  lua_Integer changed = 0;
  for (size_t i = 0; i < check.count; i++) {
    if (check.records[i].stamp != UNKNOWN_STAMP) continue;
    lua_pushstring(L, check.records[i].path);
    lua_rawseti(L, -2, ++changed);
  }
  return 1;
}

static int listings_instructions_left(lua_State *L) {
  lua_pushinteger(L, vm_of(L)->limits.instructions - vm_of(L)->executed);
  return 1;
}

/* Another version of luahook may look for other files. */
static char *listings_path(struct text start) {
  struct buffer name = {0};
  buffer_add_string(&name, "listings/");
  buffer_add_hash(&name, text_hash(start));
  buffer_add_string(&name, "/" LUAHOOK_VERSION);
  char *path = storage_path(name.data);
  buffer_free(&name);
  return path;
}

static int listings_load(lua_State *L) {
  char *path = listings_path(stack_check_text(L, 1));
  struct buffer content = {0};
  if (path) file_read(path, LARGEST_MEGABYTES * MEGABYTE, &content);
  free(path);
  stack_push_buffer(L, &content);
  return 1;
}

/* A failure only costs the next search some time. The file expires as a session's does. */
static int listings_save(lua_State *L) {
  struct text content = stack_check_text(L, 2);
  char *path = listings_path(stack_check_text(L, 1));
  if (!path) return 0;
  storage_prepare_session(path);
  file_replace(path, content, STORAGE_MODE);
  free(path);
  return 0;
}

int open_listings(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"stamp", listings_stamp},
      {"changed", listings_changed},
      {"load", listings_load},
      {"save", listings_save},
      {"instructions_left", listings_instructions_left},
      {0},
  };
  luaL_newlib(L, functions);
  stack_set_integer(L, "UNKNOWN_STAMP", UNKNOWN_STAMP);
  return 1;
}
