/* What the parts of luahook.native.undo share: undo.c opens the store, undo_draft.c saves to it, and undo_restore.c
 * reads and restores. */
#pragma once

#include "undo/archive.h"

#include <lauxlib.h>

/* The open store, with the listing that is being built in it. */
struct undo_store {
  struct archive archive;
  struct listing draft;
  bool is_sorted;
};

/* The store that a method was called on. Raises if it is closed. */
struct undo_store *undo_check_store(lua_State *L);

/* The draft of that store, in order. */
struct listing *undo_check_draft(lua_State *L);

/* The name of a file in the store. */
const char *undo_check_name(lua_State *L, int argument);

/* The reading of hook.now() at that index. */
microseconds undo_deadline_at(lua_State *L, int index);

/* Opens the record that the argument names. */
bool undo_open_record(lua_State *L, int argument, struct record *record);

void undo_push_item(lua_State *L, const struct listing *listing, const struct item *item);

extern const luaL_Reg undo_draft_methods[], undo_restore_methods[];
