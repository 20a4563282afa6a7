/* The methods of luahook.native.undo that build the draft: they list files in it, find their content, and store it as
 * a record. */
#include "undo/commit.h"
#include "undo/save.h"
#include "undo/walk.h"
#include "vm/bind/undo.h"
#include "vm/stack.h"

#include <errno.h>
#include <string.h>

static bool flag_field(lua_State *L, int table, const char *name) {
  lua_getfield(L, table, name);
  bool is_set = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return is_set;
}

/* A limit that is left out is none. */
static int64_t limit_field(lua_State *L, int table, const char *name) {
  lua_getfield(L, table, name);
  int64_t limit = luaL_optinteger(L, -1, INT64_MAX / 2);
  lua_pop(L, 1);
  return limit;
}

static microseconds deadline_field(lua_State *L, int table) {
  lua_getfield(L, table, "deadline");
  microseconds deadline = undo_deadline_at(L, -1);
  lua_pop(L, 1);
  return deadline;
}

static int store_clear(lua_State *L) {
  listing_free(&undo_check_store(L)->draft);
  return 0;
}

/* An error in the function must not jump out of the walk, so it waits on the stack until the walk has ended. */
struct decider {
  lua_State *L;
  int function, links;
  bool has_failed;
};

static enum item_state decide(const char *path, bool holds_git, void *context) {
  struct decider *decider = context;
  lua_State *L = decider->L;
  if (decider->has_failed) return ITEM_EXCLUDED;
  lua_pushvalue(L, decider->function);
  lua_pushstring(L, path);
  lua_pushboolean(L, holds_git);
  decider->has_failed = lua_pcall(L, 2, 1, 0) != LUA_OK;
  if (decider->has_failed) return ITEM_EXCLUDED;
  int state = text_index_in(text_of(lua_tostring(L, -1)), item_state_names);
  lua_pop(L, 1);
  return state < 0 ? ITEM_COMPLETE : (enum item_state)state;
}

static void note_link(const char *path, bool is_selected, void *context) {
  const struct decider *decider = context;
  lua_pushboolean(decider->L, is_selected);
  lua_setfield(decider->L, decider->links, path);
}

static int store_add(lua_State *L) {
  enum { PATH = 2, OPTIONS, NAMES, DECIDE, LINKS };
  struct undo_store *store = undo_check_store(L);
  const char *path = stack_check_string(L, PATH);
  luaL_checktype(L, OPTIONS, LUA_TTABLE);
  lua_settop(L, OPTIONS);
  lua_getfield(L, OPTIONS, "names");
  lua_getfield(L, OPTIONS, "decide");
  lua_getfield(L, OPTIONS, "links");
  struct decider decider = {L, DECIDE, LINKS};
  struct walk walk = {
      .is_recursive = flag_field(L, OPTIONS, "recursive"),
      .enters_git = flag_field(L, OPTIONS, "enters_git"),
      .is_optional = flag_field(L, OPTIONS, "optional"),
      .names = lua_isstring(L, NAMES) ? stack_text(L, NAMES) : TEXT(""),
      .most_items = (size_t)limit_field(L, OPTIONS, "most_items"),
      .most_in_folder = (size_t)limit_field(L, OPTIONS, "most_in_folder"),
      .deadline = deadline_field(L, OPTIONS),
      .decide = decide,
      .note_link = lua_istable(L, LINKS) ? note_link : NULL,
      .context = &decider,
  };
  size_t before = listing_count(&store->draft);
  store->is_sorted = false;
  walk_tree(&store->draft, path, &walk);
  if (decider.has_failed) return lua_error(L);
  lua_pushinteger(L, (lua_Integer)(listing_count(&store->draft) - before));
  return 1;
}

static int store_reuse(lua_State *L) {
  struct listing *draft = undo_check_draft(L);
  microseconds deadline = undo_deadline_at(L, 4);
  struct record record;
  if (undo_open_record(L, 2, &record) && !record.header.marks[MARK_DAMAGED])
    save_reuse(&undo_check_store(L)->archive, draft, &record.listing, lua_toboolean(L, 3), deadline);
  record_close(&record);
  return 0;
}

static int store_oldest_pending(lua_State *L) {
  const struct listing *draft = undo_check_draft(L);
  int64_t oldest = INT64_MAX;
  for (size_t i = 0; i < listing_count(draft); i++) {
    const struct item *item = listing_at(draft, i);
    if (item->state == ITEM_PENDING && item->stamp.changed < oldest) oldest = item->stamp.changed;
  }
  lua_pushinteger(L, oldest);
  return oldest < INT64_MAX;
}

static int store_content_size(lua_State *L) {
  const struct listing *draft = undo_check_draft(L);
  int64_t largest = luaL_checkinteger(L, 2), total = 0;
  for (size_t i = 0; i < listing_count(draft); i++) {
    const struct item *item = listing_at(draft, i);
    bool needs_room = item->state == ITEM_STORED || item->state == ITEM_PENDING;
    if (needs_room && item->stamp.size <= largest) total += item->stamp.size;
  }
  lua_pushinteger(L, total);
  return 1;
}

static int store_pending(lua_State *L) {
  const struct listing *draft = undo_check_draft(L);
  int64_t largest = luaL_checkinteger(L, 2), until = luaL_checkinteger(L, 3);
  lua_newtable(L);
  for (size_t i = 0; i < listing_count(draft); i++) {
    const struct item *item = listing_at(draft, i);
    if (item->state != ITEM_PENDING || item->stamp.size > largest) continue;
    if (item->stamp.changed > until) continue;
    stack_set_integer(L, listing_string(draft, item->path), item->stamp.size);
  }
  return 1;
}

static int store_leave_to_git(lua_State *L) {
  struct listing *draft = undo_check_draft(L);
  const char *path = stack_check_string(L, 2), *blob = stack_check_string(L, 3);
  size_t next = 0;
  struct item *item = listing_find(draft, path, &next);
  luaL_argcheck(L, item && item->state == ITEM_PENDING, 2, "not a pending file");
  save_leave_to_git(draft, item, blob);
  return 0;
}

static int store_copy(lua_State *L) {
  struct listing *draft = undo_check_draft(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  struct save_limits limits = {
      .of_optional = flag_field(L, 2, "optional"),
      .largest = limit_field(L, 2, "largest"),
      .most = limit_field(L, 2, "most"),
      .may_evict = flag_field(L, 2, "evicts"),
      .is_pretended = flag_field(L, 2, "pretends"),
      .deadline = deadline_field(L, 2),
  };
  save_copy(&undo_check_store(L)->archive, draft, &limits);
  return 0;
}

static int store_unsaved(lua_State *L) {
  const struct listing *draft = undo_check_draft(L);
  lua_Integer most = luaL_optinteger(L, 2, LUA_MAXINTEGER), count = 0;
  lua_newtable(L);
  for (size_t i = 0; i < listing_count(draft); i++) {
    const struct item *item = listing_at(draft, i);
    if (item->is_optional || item->state < ITEM_PENDING || item->state >= ITEM_BY_PRODUCT) continue;
    if (++count > most) continue;
    undo_push_item(L, draft, item);
    lua_rawseti(L, -2, count);
  }
  lua_pushinteger(L, count);
  return 2;
}

static int store_repeats(lua_State *L) {
  const struct listing *draft = undo_check_draft(L);
  struct record record;
  lua_pushboolean(L, undo_open_record(L, 2, &record) && listing_equal(&record.listing, draft));
  record_close(&record);
  return 1;
}

static int id_or_failure(lua_State *L, bool is_stored, const struct record *record) {
  if (!is_stored) return stack_failure(L, undo_check_store(L)->archive.folder, strerror(errno));
  lua_pushinteger(L, record->header.id);
  return 1;
}

static int store_commit_call(lua_State *L) {
  struct record record = {.listing = *undo_check_draft(L), .note = stack_check_text(L, 2)};
  return id_or_failure(L, commit_call(&undo_check_store(L)->archive, undo_check_name(L, 3), &record), &record);
}

static int store_commit_restore(lua_State *L) {
  struct record record = {.listing = *undo_check_draft(L), .note = stack_check_text(L, 2)};
  return id_or_failure(L, commit_restore(&undo_check_store(L)->archive, &record), &record);
}

static int store_commit_checkpoint(lua_State *L) {
  struct record record = {.listing = *undo_check_draft(L), .note = stack_check_text(L, 2)};
  return id_or_failure(L, commit_checkpoint(&undo_check_store(L)->archive, undo_check_name(L, 3), &record), &record);
}

const luaL_Reg undo_draft_methods[] = {
    {"clear", store_clear},
    {"add", store_add},
    {"reuse", store_reuse},
    {"oldest_pending", store_oldest_pending},
    {"content_size", store_content_size},
    {"pending", store_pending},
    {"leave_to_git", store_leave_to_git},
    {"copy", store_copy},
    {"unsaved", store_unsaved},
    {"repeats", store_repeats},
    {"commit_call", store_commit_call},
    {"commit_restore", store_commit_restore},
    {"commit_checkpoint", store_commit_checkpoint},
    {0},
};
