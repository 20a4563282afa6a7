/* luahook.native.tables: the host's tables of events, reply fields, handler keys and settings files, as Lua data. */
#include "directory/directory.h"
#include "directory/registered.h"
#include "handler/keys.h"
#include "manage/natives.h"
#include "vm/stack.h"

static void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

static void push_members(lua_State *L, const struct shape_member *members);

static void push_shape(lua_State *L, const struct shape *shape) {
  static const char *const types[] = {[JSON_ABSENT] = "any",    [JSON_BOOLEAN] = "boolean", [JSON_NUMBER] = "number",
                                      [JSON_STRING] = "string", [JSON_ARRAY] = "list",      [JSON_OBJECT] = "table"};
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_newtable(L);
  stack_set_string(L, "type", shape->counts ? "integer" : types[shape->type]);
  stack_set_boolean(L, "or_one", shape->or_one);
  if (shape->choices) {
    lua_newtable(L);
    for (const char *const *choice = shape->choices; *choice; choice++) lua_pushstring(L, *choice), append(L);
    lua_setfield(L, -2, "choices");
  }
  if (shape->items) push_shape(L, shape->items), lua_setfield(L, -2, "items");
  if (shape->members) push_members(L, shape->members), lua_setfield(L, -2, "members");
}

static void push_member(lua_State *L, const char *name, const struct shape *shape, bool required) {
  lua_newtable(L);
  stack_set_string(L, "name", name);
  stack_set_boolean(L, "required", required);
  push_shape(L, shape);
  lua_setfield(L, -2, "shape");
}

static void push_members(lua_State *L, const struct shape_member *members) {
  lua_newtable(L);
  for (; members->name; members++) {
    push_member(L, members->name, members->shape, members->required && !members->only_for);
    append(L);
  }
}

static void push_fields(lua_State *L, field_set set) {
  lua_newtable(L);
  for (enum field field = 0; field < FIELD_COUNT; field++) {
    if (!(set & FIELD_BIT(field))) continue;
    push_member(L, fields[field].name, fields[field].shape, false);
    stack_set_string(L, "kind",
                     field >= FIRST_SHORTHAND        ? "shorthand"
                     : field >= FIRST_SPECIFIC_FIELD ? "specific"
                                                     : "common");
    append(L);
  }
}

static void push_event(lua_State *L, const struct event_type *type) {
  static const char *const refusals[] = {
      [BY_BLOCK] = "block", [BY_PERMISSION] = "permission", [BY_BEHAVIOR] = "behavior", [BY_EXIT] = "exit"};
  lua_newtable(L);
  stack_set_string(L, "name", type->name);
  stack_set_string(L, "matched", type->matched);
  stack_set_string(L, "refusal", refusals[type->refusal]);
  stack_set_string(L, "input", type->input);
  stack_set_string(L, "since", type->since);
  stack_set_boolean(L, "guards_call", type->traits & GUARDS_CALL);
  stack_set_boolean(L, "borrows_guards", type->traits & BORROWS_GUARDS);
  stack_set_boolean(L, "keeps_going", type->traits & KEEPS_GOING);
  stack_set_integer(L, "seconds", directory_limits(&(struct directory){0}, type).time / SECOND);
  if (type->client_timeout) lua_pushnumber(L, clock_to_seconds(type->client_timeout)), lua_setfield(L, -2, "timeout");
}

static int tables_events(lua_State *L) {
  lua_newtable(L);
  for (const struct event_type *type = event_types; type->name; type++) push_event(L, type), append(L);
  return 1;
}

static int tables_event(lua_State *L) {
  const struct event_type *type = event_type_named(stack_check_text(L, 1));
  if (type) push_event(L, type);
  return type != NULL;
}

static int tables_event_of(lua_State *L) {
  bool is_async;
  const struct event_type *type = directory_event_of(stack_check_text(L, 1), &is_async);
  if (type)
    push_event(L, type);
  else
    lua_pushnil(L);
  lua_pushboolean(L, is_async);
  return 2;
}

static int tables_settings_files(lua_State *L) {
  struct settings_files files = settings_files_for(stack_check_string(L, 1));
  lua_newtable(L);
  stack_push_owned(L, files.local);
  lua_setfield(L, -2, "local");
  stack_push_owned(L, files.shared);
  lua_setfield(L, -2, "shared");
  stack_push_owned(L, files.user);
  lua_setfield(L, -2, "user");
  return 1;
}

static int tables_fields(lua_State *L) {
  const struct event_type *type = event_type_named(stack_check_text(L, 1));
  luaL_argcheck(L, type, 1, "not an event");
  push_fields(L, event_type_fields(type));
  return 1;
}

static int tables_keys(lua_State *L) {
  push_members(L, key_members);
  return 1;
}

int open_tables(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"events", tables_events},
      {"event", tables_event},
      {"event_of", tables_event_of},
      {"settings_files", tables_settings_files},
      {"fields", tables_fields},
      {"keys", tables_keys},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
