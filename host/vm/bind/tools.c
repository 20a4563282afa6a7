/* luahook.native.tools: the table of the client's tools, and what it says of the current call. */
#include "protocol/tools.h"

#include "vm/bind/modules.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"

static void push_path(lua_State *L, const struct tool_path *path) {
  lua_newtable(L);
  stack_set_string(L, "path", path->path);
  stack_set_string(L, "glob", path->glob);
  stack_set_boolean(L, "recursive", path->recursive);
  stack_set_boolean(L, "lists", path->access & TOOL_LISTS);
  stack_set_boolean(L, "reads", path->access & TOOL_READS);
  stack_set_boolean(L, "writes", path->access & TOOL_WRITES);
  stack_set_boolean(L, "deletes", path->access & TOOL_DELETES);
}

static const char *field_names(const struct tool_type *type, enum tool_role role) {
  if (!type) return NULL;
  for (const struct tool_field *field = type->fields; field->names; field++)
    if (field->role == role) return field->names;
  return NULL;
}

/* Text may be megabytes, and Lua has it already, so this gives the names of the fields that hold it. */
static int tools_use(lua_State *L) {
  static const char *const languages[] = {[TOOL_BASH] = "bash", [TOOL_UNREADABLE] = "unreadable"};
  const struct call *call = vm_of(L)->call;
  const struct json *input = lua_toboolean(L, 1) ? json_get(call->event, "tool_input") : call_input(call);
  const struct tool_type *type = tool_type_named(call->tool);
  struct tool_use use = tool_use_of(call->tool, input, call->cwd);
  lua_createtable(L, (int)use.path_count, 8);
  stack_set_string(L, "language", languages[use.language]);
  stack_set_string(L, "script_field", field_names(type, TOOL_FIELD_SCRIPT));
  stack_set_string(L, "content_fields", field_names(type, TOOL_FIELD_CONTENT));
  stack_set_string(L, "destroys", use.destroys);
  stack_set_boolean(L, "sends", use.sends);
  stack_set_boolean(L, "unsandboxed", use.unsandboxed);
  stack_set_boolean(L, "complete", use.complete);
  for (size_t i = 0; i < use.path_count; i++) {
    push_path(L, &use.paths[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  tool_use_free(&use);
  return 1;
}

static void set_json(lua_State *L, const char *name, const struct json *value) {
  if (!value) return;
  decode_push(L, value);
  lua_setfield(L, -2, name);
}

static int tools_call(lua_State *L) {
  const struct call *call = vm_of(L)->call;
  lua_createtable(L, 0, 4);
  stack_set_string(L, "client", call->client);
  set_json(L, "event", json_get(call->event, "hook_event_name"));
  set_json(L, "tool", json_get(call->event, "tool_name"));
  set_json(L, "input", call_input(call));
  return 1;
}

static int tools_fields(lua_State *L) {
  lua_newtable(L);
  for (const struct tool_type *type = tool_types; type->name; type++) {
    struct buffer names = {0};
    for (const struct tool_field *field = type->fields; field->names; field++)
      buffer_format(&names, "%s ", field->names);
    buffer_add(&names, text_of(type->other_fields));
    stack_push_buffer(L, &names);
    lua_setfield(L, -2, type->name);
  }
  return 1;
}

static int tools_matcher(lua_State *L) {
  struct buffer matcher = {0};
  for (const struct tool_type *type = tool_types; type->name; type++) {
    if (!type->fields[0].names) continue;
    if (matcher.size) buffer_add_byte(&matcher, '|');
    buffer_add_string(&matcher, type->name);
  }
  stack_push_buffer(L, &matcher);
  return 1;
}

int open_tools(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"use", tools_use}, {"call", tools_call}, {"fields", tools_fields}, {"matcher", tools_matcher}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
