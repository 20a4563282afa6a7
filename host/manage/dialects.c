/* luahook.native.dialects: each client's tables of events and tools, as Lua data, and what it makes of a reply. */
#include "manage/natives.h"
#include "protocol/clients/fit.h"
#include "vm/stack.h"
#include "json/scan.h"

static void push_event(lua_State *L, const struct client_event *event) {
  lua_newtable(L);
  stack_set_string(L, "own_name", event->own_name ? event->own_name : event->name);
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

#define ANY_OBJECT "{\"any\":true}"

/* Makes the answer of one handler that has set a field, or made a decision, with this name. */
static void make_answer(struct answer *answer, struct call *call, struct text name) {
  for (enum decision decision = DECISION_ALLOW; decision <= DECISION_DENY; decision++)
    if (text_is(name, decision_name(decision))) answer_decide(answer, decision, TEXT("any"));
  enum field field = field_named(name);
  if (field == FIELD_REWRITE) {
    field = call->type->traits & REWRITES_OUTPUT ? FIELD_UPDATED_TOOL_OUTPUT : FIELD_UPDATED_INPUT;
    answer_set(answer, field, TEXT(ANY_OBJECT));
    call->current = json_parse(TEXT(ANY_OBJECT), NULL);
  } else if (field == FIELD_CONTEXT) {
    buffer_add_string(&answer->context, "any");
  } else if (field == FIELD_EXTRA) {
    buffer_add_string(&answer->extra, ANY_OBJECT);
  } else if (field < FIRST_SHORTHAND) {
    answer_set(answer, field, TEXT("false"));
  }
}

/* Takes an event's name and a field's. Fits such an answer as a run would, and returns what the user would be told, and
 * whether an approval was dropped. The upvalue is the client. */
static int dialect_fit(lua_State *L) {
  const struct client *client = lua_touserdata(L, lua_upvalueindex(1));
  struct translation translation = {.sent = json_parse(TEXT("{\"tool_input\":{},\"tool_response\":{}}"), NULL)};
  struct call call;
  struct answer answer = {0};
  call_start(&call, event_type_for(stack_check_string(L, 1)), translation.sent, client->name);
  make_answer(&answer, &call, stack_check_text(L, 2));
  bool approves = answer.decision == DECISION_ALLOW;
  struct fitting fitting = {client, &translation, &call, &answer};
  fit_answer(&fitting);
  stack_push_buffer(L, &fitting.losses);
  lua_pushboolean(L, approves && answer.decision != DECISION_ALLOW);
  return 2;
}

static void push_dialect(lua_State *L, const struct client *client) {
  lua_newtable(L);
  stack_set_string(L, "title", client->title);
  lua_pushlightuserdata(L, (void *)client);
  lua_pushcclosure(L, dialect_fit, 1);
  lua_setfield(L, -2, "fit");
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
