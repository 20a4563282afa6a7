/* The methods of luahook.native.undo that read records and put files back. An item crosses to Lua as a table with the
 * fields that policy needs, and its own bytes in `packed`. */
#include "os/replace.h"
#include "undo/restore.h"
#include "vm/bind/undo.h"
#include "vm/stack.h"

#include <string.h>

static const char *const kind_names[] = {"absent", "file", "folder", "link", "special"};

void undo_push_item(lua_State *L, const struct listing *listing, const struct item *item) {
  lua_createtable(L, 0, 8);
  stack_set_string(L, "path", listing_string(listing, item->path));
  stack_set_string(L, "kind", kind_names[item->stamp.kind < FILE_SPECIAL ? item->stamp.kind : FILE_SPECIAL]);
  stack_set_string(L, "state", item_state_names[item->state < ITEM_SPECIAL ? item->state : ITEM_SPECIAL]);
  stack_set_integer(L, "size", item->stamp.kind == FILE_REGULAR ? item->stamp.size : 0);
  stack_set_integer(L, "changed", item->stamp.changed);
  if (item->detail) stack_set_string(L, "detail", listing_string(listing, item->detail));
  if (item->stamp.kind == FILE_REGULAR && item->stamp.links > 1) {
    lua_pushfstring(L, "%I:%I:%I", (lua_Integer)item->stamp.device, (lua_Integer)item->stamp.inode,
                    (lua_Integer)item->stamp.changed);
    lua_setfield(L, -2, "shared_inode");
  }
  if (item->attributes_size) {
    stack_push_text(L, listing_attributes(listing, item));
    lua_setfield(L, -2, "attributes");
  }
  lua_pushlstring(L, (const char *)item, sizeof *item);
  lua_setfield(L, -2, "packed");
}

/* The strings stay on the stack. */
static struct version check_version(lua_State *L, int argument) {
  luaL_checktype(L, argument, LUA_TTABLE);
  struct version version = {0};
  lua_getfield(L, argument, "packed");
  struct text packed = stack_check_text(L, -1);
  luaL_argcheck(L, packed.size == sizeof version.item, argument, "not an item");
  memcpy(&version.item, packed.data, packed.size);
  lua_getfield(L, argument, "path");
  version.path = stack_check_string(L, -1);
  lua_getfield(L, argument, "detail");
  version.target = luaL_optstring(L, -1, "");
  if (lua_getfield(L, argument, "blob") == LUA_TSTRING) version.blob = stack_text(L, -1);
  if (lua_getfield(L, argument, "attributes") == LUA_TSTRING) version.attributes = stack_text(L, -1);
  return version;
}

static int store_header(lua_State *L) {
  struct record record;
  if (!undo_open_record(L, 2, &record)) return 0;
  lua_createtable(L, 0, 8);
  stack_set_integer(L, "id", record.header.id);
  stack_set_integer(L, "time", record.header.time);
  for (int mark = 0; mark < MARK_COUNT; mark++)
    stack_set_boolean(L, record_mark_names[mark], record.header.marks[mark]);
  stack_push_text(L, record.note);
  lua_setfield(L, -2, "note");
  record_close(&record);
  return 1;
}

static void push_items(lua_State *L, const struct listing *listing, const char *start) {
  lua_newtable(L);
  lua_Integer count = 0;
  for (size_t i = 0; i < listing_count(listing); i++) {
    if (!text_starts_with(text_of(listing_string(listing, listing_at(listing, i)->path)), start)) continue;
    undo_push_item(L, listing, listing_at(listing, i));
    lua_rawseti(L, -2, ++count);
  }
}

static int store_items(lua_State *L) {
  const char *start = luaL_optstring(L, 3, "/");
  struct record record;
  undo_open_record(L, 2, &record);
  push_items(L, &record.listing, start);
  record_close(&record);
  return 1;
}

static int store_draft(lua_State *L) {
  push_items(L, undo_check_draft(L), "/");
  return 1;
}

/* Work is what a call was known to put at risk, and git does not have. */
static bool is_lost_work(const struct listing *listing, const struct item *item, bool counts_changed) {
  if (item->is_optional || item->state != ITEM_STORED) return false;
  struct file_stamp now;
  if (!tree_stamp(listing_string(listing, item->path), &now)) return false;
  return now.kind == FILE_ABSENT || (counts_changed && !item_is_current(item, &now));
}

static int store_lost_work(lua_State *L) {
  bool counts_changed = lua_toboolean(L, 3);
  struct record record;
  undo_open_record(L, 2, &record);
  lua_Integer count = 0;
  const char *first = NULL;
  for (size_t i = 0; i < listing_count(&record.listing); i++) {
    const struct item *item = listing_at(&record.listing, i);
    if (!is_lost_work(&record.listing, item, counts_changed)) continue;
    if (count++ == 0) first = listing_string(&record.listing, item->path);
  }
  lua_pushinteger(L, count);
  lua_pushstring(L, first);
  record_close(&record);
  return 2;
}

static int store_compare(lua_State *L) {
  const struct archive *archive = &undo_check_store(L)->archive;
  struct version version = check_version(L, 2);
  lua_pushstring(L, difference_names[restore_compare(archive, &version)]);
  return 1;
}

static int push_problem(lua_State *L, const char *problem) {
  lua_pushstring(L, problem);
  return 1;
}

static int store_put(lua_State *L) {
  const struct archive *archive = &undo_check_store(L)->archive;
  struct version version = check_version(L, 2);
  return push_problem(L, restore_put(archive, &version));
}

static int store_put_hard_link(lua_State *L) {
  undo_check_store(L);
  return push_problem(L, replace_with_hard_link(stack_check_string(L, 2), stack_check_string(L, 3)));
}

static int store_finish_folder(lua_State *L) {
  undo_check_store(L);
  struct version version = check_version(L, 2);
  return push_problem(L, replace_finish_folder(version.path, &version.item.stamp, version.attributes));
}

static int store_remove(lua_State *L) {
  undo_check_store(L);
  return push_problem(L, replace_with_nothing(stack_check_string(L, 2)));
}

const luaL_Reg undo_restore_methods[] = {
    {"header", store_header},
    {"items", store_items},
    {"draft", store_draft},
    {"lost_work", store_lost_work},
    {"compare", store_compare},
    {"put", store_put},
    {"put_hard_link", store_put_hard_link},
    {"finish_folder", store_finish_folder},
    {"remove", store_remove},
    {0},
};
