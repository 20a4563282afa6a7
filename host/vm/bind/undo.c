/* luahook.native.undo: the store behind hook.undo, and saving to it. lua/types/native/undo.lua describes each call. */
#include "vm/bind/undo.h"

#include "directory/storage.h"
#include "os/path.h"
#include "undo/commit.h"
#include "undo/save.h"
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

static const char *check_name(lua_State *L, int argument) {
  const char *name = stack_check_string(L, argument);
  luaL_argcheck(L, !strchr(name, '/'), argument, "not the name of a record");
  return name;
}

bool undo_open_record(lua_State *L, int argument, struct record *record) {
  char *path = archive_record_path(undo_check_store(L)->archive.folder, check_name(L, argument));
  bool is_open = record_open(record, path);
  free(path);
  return is_open;
}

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

/* A reading of hook.now() at that index. */
static microseconds deadline_at(lua_State *L, int index) {
  microseconds now = clock_now();
  double left = luaL_checknumber(L, index) - clock_to_seconds(now);
  return now + clock_from_seconds(left > 0 ? left : 0);
}

static microseconds deadline_field(lua_State *L, int table) {
  lua_getfield(L, table, "deadline");
  microseconds deadline = deadline_at(L, -1);
  lua_pop(L, 1);
  return deadline;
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

static int undo_open(lua_State *L) {
  microseconds deadline = deadline_at(L, 1);
  const char *folder = push_folder(L);
  if (!folder) return stack_failure(L, "the undo store", "there is no home folder");
  struct undo_store *store = lua_newuserdatauv(L, sizeof *store, 0);
  *store = (struct undo_store){0};
  luaL_setmetatable(L, STORE);
  const char *problem = archive_open(&store->archive, folder, deadline);
  return problem ? stack_failure(L, folder, problem) : 1;
}

/* It takes no lock, so that a checkpoint can be marked as missed when the lock was the trouble. */
static int undo_mark(lua_State *L) {
  const char *name = check_name(L, 1);
  enum record_mark mark = (enum record_mark)luaL_checkoption(L, 2, NULL, record_mark_names);
  const char *folder = push_folder(L);
  char *path = folder ? archive_record_path(folder, name) : NULL;
  lua_pushboolean(L, path && record_set_mark(path, mark));
  free(path);
  return 1;
}

static int undo_hash(lua_State *L) {
  struct buffer hash = {0};
  buffer_add_hash(&hash, text_hash(stack_check_text(L, 1)));
  stack_push_buffer(L, &hash);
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

static int store_clear(lua_State *L) {
  listing_free(&undo_check_store(L)->draft);
  return 0;
}

static int store_close(lua_State *L) {
  struct undo_store *store = luaL_checkudata(L, 1, STORE);
  archive_close(&store->archive);
  listing_free(&store->draft);
  return 0;
}

/* An error in the function must not jump out of the walk, so it waits on the stack until the walk has ended. */
struct decider {
  lua_State *L;
  int function;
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

static int store_add(lua_State *L) {
  enum { PATH = 2, OPTIONS, NAMES, DECIDE };
  struct undo_store *store = undo_check_store(L);
  const char *path = stack_check_string(L, PATH);
  luaL_checktype(L, OPTIONS, LUA_TTABLE);
  lua_settop(L, OPTIONS);
  lua_getfield(L, OPTIONS, "names");
  lua_getfield(L, OPTIONS, "decide");
  struct decider decider = {L, DECIDE};
  struct walk walk = {
      .is_recursive = flag_field(L, OPTIONS, "recursive"),
      .enters_git = flag_field(L, OPTIONS, "enters_git"),
      .is_optional = flag_field(L, OPTIONS, "optional"),
      .names = lua_isstring(L, NAMES) ? stack_text(L, NAMES) : TEXT(""),
      .most_items = (size_t)limit_field(L, OPTIONS, "most_items"),
      .most_in_folder = (size_t)limit_field(L, OPTIONS, "most_in_folder"),
      .deadline = deadline_field(L, OPTIONS),
      .decide = decide,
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
  struct record record;
  if (undo_open_record(L, 2, &record))
    save_reuse(&undo_check_store(L)->archive, draft, &record.listing, lua_toboolean(L, 3));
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
  item->state = ITEM_IN_GIT;
  item->saved_at = tree_now();
  item->detail = listing_add_string(draft, blob);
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

static int store_commit(lua_State *L) {
  struct record record = {.listing = *undo_check_draft(L), .note = stack_check_text(L, 2)};
  bool is_call = lua_toboolean(L, 3);
  record.header.marks[MARK_CALL] = is_call;
  return id_or_failure(L, commit_record(&undo_check_store(L)->archive, &record, is_call), &record);
}

static int store_commit_checkpoint(lua_State *L) {
  struct record record = {.listing = *undo_check_draft(L), .note = stack_check_text(L, 2)};
  return id_or_failure(L, commit_checkpoint(&undo_check_store(L)->archive, check_name(L, 3), &record), &record);
}

static int store_keep_only_changed(lua_State *L) {
  lua_pushboolean(L, commit_only_changed(&undo_check_store(L)->archive, check_name(L, 2)));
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

int open_undo(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"folder", undo_folder},       {"open", undo_open},
      {"mark", undo_mark},           {"hash", undo_hash},
      {"look", undo_look},           {"is_in_force", undo_is_in_force},
      {"is_denied", undo_is_denied}, {0},
  };
  static const luaL_Reg methods[] = {
      {"__gc", store_close},
      {"__close", store_close},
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
      {"commit", store_commit},
      {"commit_checkpoint", store_commit_checkpoint},
      {"keep_only_changed", store_keep_only_changed},
      {"status", store_status},
      {"set_limits", store_set_limits},
      {"sweep", store_sweep},
      {"empty", store_empty},
      {0},
  };
  luaL_newmetatable(L, STORE);
  luaL_setfuncs(L, methods, 0);
  luaL_setfuncs(L, undo_restore_methods, 0);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  return 1;
}
