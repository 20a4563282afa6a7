/* luahook.native.script: what `hook.script` needs to know of the client's protocol. */
#include "protocol/reply.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"
#include "json/overlay.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>

/* The event as the client wrote it, but for any rewrites so far. The argument is a name to give the tool. */
static int script_input(lua_State *L) {
  const struct vm *vm = vm_of(L);
  const struct call *call = vm->call;
  struct buffer changes = {0}, input = {0};
  buffer_add_byte(&changes, '{');
  json_write_text_member(&changes, "hook_event_name", text_of(vm->type->name));
  if (lua_isstring(L, 1)) json_write_text_member(&changes, "tool_name", stack_text(L, 1));
  const char *rewritten = call->type->traits & REWRITES_OUTPUT ? "tool_response" : "tool_input";
  if (call->rewritten) json_write_source_member(&changes, rewritten, json_source(call->current));
  buffer_add_byte(&changes, '}');
  struct json *parsed = json_parse_wrapping(buffer_text(&changes), NULL);
  json_overlay(&input, call->event, parsed);
  buffer_add_byte(&input, '\n');
  free(parsed);
  buffer_free(&changes);
  stack_push_buffer(L, &input);
  return 1;
}

static void set_field_names(lua_State *L, const char *name, field_set set) {
  lua_newtable(L);
  for (enum field field = 0; field < FIRST_SHORTHAND; field++)
    if (set & FIELD_BIT(field)) stack_set_boolean(L, fields[field].name, true);
  lua_setfield(L, -2, name);
}

static int script_rules(lua_State *L) {
  const struct vm *vm = vm_of(L);
  const struct event_type *type = vm->type;
  lua_newtable(L);
  stack_set_string(L, "event", type->name);
  stack_set_boolean(L, "is_async", vm->directory->is_async);
  stack_set_boolean(L, "can_refuse", type->refusal != CANNOT_REFUSE);
  stack_set_boolean(L, "can_approve", event_type_fields(type) & HAS(ALLOW));
  set_field_names(L, "common", FIELD_BIT(FIRST_SPECIFIC_FIELD) - 1);
  set_field_names(L, "specific", type->specific);
  return 1;
}

/* A handler may leave a field out with `false`, but to the client that is a wrong type. */
static bool check_types(const struct json *reply, struct buffer *problem) {
  for (enum field field = 0; field < FIRST_SHORTHAND; field++) {
    const struct json *value = json_get(reply, fields[field].name);
    if (json_is_false(value) && !shape_check(value, fields[field].shape, fields[field].name, problem)) return false;
  }
  return true;
}

/* What is wrong with a reply, given as JSON, or nothing. */
static int script_check(lua_State *L) {
  struct buffer problem = {0};
  struct json *value = json_parse(stack_check_text(L, 1), &problem);
  bool valid = value && check_types(value, &problem) && reply_read(&(struct reply){0}, value, vm_of(L)->type, &problem);
  free(value);
  if (valid) return 0;
  stack_push_buffer(L, &problem);
  return 1;
}

int open_script(lua_State *L) {
  static const luaL_Reg functions[] = {{"input", script_input}, {"rules", script_rules}, {"check", script_check}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
