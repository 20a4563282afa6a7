/* luahook.native.dialects: each client's tables of events and tools, as Lua data. */
#include "manage/natives.h"
#include "protocol/clients/client.h"
#include "vm/stack.h"

static void push_event(lua_State *L, const struct client_event *event) {
  lua_newtable(L);
  stack_set_string(L, "own_name", event->own_name ? event->own_name : event->name);
  lua_newtable(L);
  for (enum field field = 0; field < FIELD_COUNT; field++)
    if (event->takes & FIELD_BIT(field)) stack_set_boolean(L, fields[field].name, true);
  lua_setfield(L, -2, "takes");
}

static void push_tool(lua_State *L, const struct tool *tool) {
  lua_newtable(L);
  stack_set_string(L, "name", tool->name);
  stack_set_string(L, "own_name", tool->own_name);
  lua_newtable(L);
  for (size_t i = 0; i < MOST_RENAMED_FIELDS && tool->renamed[i].name; i++)
    stack_set_string(L, tool->renamed[i].name, tool->renamed[i].own_name);
  lua_setfield(L, -2, "own_fields");
}

static void push_dialect(lua_State *L, const struct client *client) {
  lua_newtable(L);
  stack_set_string(L, "title", client->title);
  stack_set_boolean(L, "block_hides_output", client->block_hides_output);
  lua_newtable(L);
  for (const struct client_event *event = client->events; event->name; event++) {
    push_event(L, event);
    lua_setfield(L, -2, event->name);
  }
  lua_setfield(L, -2, "events");
  lua_newtable(L);
  for (lua_Integer i = 0; client->tools[i].name; i++) {
    push_tool(L, &client->tools[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "tools");
}

int open_dialects(lua_State *L) {
  lua_newtable(L);
  for (const struct client *const *client = clients; *client; client++) {
    if (!(*client)->events) continue;
    push_dialect(L, *client);
    lua_setfield(L, -2, (*client)->name);
  }
  return 1;
}
