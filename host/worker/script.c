#include "worker/script.h"

#include "protocol/matcher.h"
#include "vm/bind/modules.h"
#include "vm/decode.h"
#include "vm/encode.h"
#include "vm/stack.h"
#include "worker/command_key.h"
#include "worker/effect_key.h"
#include "worker/report.h"

/* Their addresses are the registry keys of the handler's `run` and `start`. */
static const char run_key, start_key;

/* hookSpecificOutput.decision.updatedInput is the deepest field of a reply. */
enum { REPLY_FIELD_DEPTH = 3 };

static void push_chunk(lua_State *L, const struct handler *handler) {
  struct buffer source = {0};
  const char *problem = vm_of(L)->owner->read_script(handler->directory, handler->name, &source);
  int status = problem ? LUA_OK : vm_load(L, buffer_text(&source), handler->name);
  buffer_free(&source);
  if (problem) luaL_error(L, "cannot be loaded: %s", problem);
  if (status != LUA_OK) lua_error(L);
}

/* Only a table's own fields are read, and passing over an inherited `matcher` or `deny` would let a call through. */
static const char INHERITS[] = "returns a table that inherits through `__index`; return a plain table";

static bool inherits(lua_State *L) {
  if (!lua_istable(L, -1) || luaL_getmetafield(L, -1, "__index") == LUA_TNIL) return false;
  lua_pop(L, 1);
  return true;
}

/* Moves `start` from the table on top to the registry, and leaves `true` in its place. */
static void take_start(lua_State *L) {
  int type = lua_getfield(L, -1, "start");
  if (type != LUA_TFUNCTION && type != LUA_TNIL) luaL_error(L, "`start` is only for `hook.script` to set");
  lua_rawsetp(L, LUA_REGISTRYINDEX, &start_key);
  if (type == LUA_TFUNCTION) stack_set_boolean(L, "start", true);
}

/* Writes the keys of the table on top, with `true` in place of `run`, and replaces the table by that function. */
static void take_keys(lua_State *L, struct buffer *keys) {
  int table = lua_gettop(L);
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, table + 1)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  take_start(L);
  int run_type = lua_getfield(L, table + 1, "run");
  if (run_type != LUA_TFUNCTION && run_type != LUA_TNIL)
    luaL_error(L, "`run` must be a function, not a %s", lua_typename(L, run_type));
  lua_replace(L, table);
  if (run_type == LUA_TFUNCTION) stack_set_boolean(L, "run", true);
  /* A function under a misspelt name becomes null here, so that the check of the keys can suggest `run`. */
  struct buffer problem = {0};
  bool written = encode_value(L, -1, &(struct encoding){keys, &problem, .forgiving_depth = 1});
  if (!written || (problem.size && run_type == LUA_TFUNCTION)) stack_raise(L, &problem);
  buffer_free(&problem);
  lua_settop(L, table);
}

static int first_line_of_function(lua_State *L) {
  lua_Debug function;
  if (!lua_isfunction(L, -1)) return 0;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">S", &function);
  return text_is(text_after(text_of(function.source), 1), vm_of(L)->script) ? function.linedefined : 0;
}

int script_load(lua_State *L) {
  const struct handler *handler = lua_touserdata(L, 1);
  environment_open(L);
  push_chunk(L, handler);
  lua_call(L, 0, 1);
  if (inherits(L)) luaL_error(L, "%s", INHERITS);
  struct buffer keys = {0};
  if (lua_istable(L, -1))
    take_keys(L, &keys);
  else if (!lua_isfunction(L, -1))
    luaL_error(L, "returns %s; end the file with `return function(event) ... end`, or a table with `run`",
               lua_isnil(L, -1) ? "nothing" : lua_pushfstring(L, "a %s", luaL_typename(L, -1)));
  report(MESSAGE_LOADED, first_line_of_function(L), buffer_text(&keys));
  buffer_free(&keys);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &run_key);
  return 0;
}

static bool sees_call_as_bash(const struct handler *handler, const struct call *call) {
  if (!call_stands_for_bash(call)) return false;
  struct buffer scratch = {0};
  bool named = matcher_names_tool(json_text(json_get(handler->keys, "matcher"), &scratch), call);
  buffer_free(&scratch);
  return !named;
}

/* Makes the event on top pass for one of Bash. The command's output comes later, so its response shows none. */
static void present_as_bash(lua_State *L) {
  stack_set_string(L, "tool_name", "Bash");
  if (lua_getfield(L, -1, "tool_response") == LUA_TTABLE) {
    stack_set_string(L, "stdout", "");
    stack_set_string(L, "stderr", "");
  }
  lua_pop(L, 1);
}

/* `client` and `original_input` are not the client's fields, so they stay out of `pairs` and `json.encode`. */
static void push_event(lua_State *L) {
  const struct call *call = vm_of(L)->call;
  decode_push(L, call->event);
  int event = lua_gettop(L);
  lua_createtable(L, 0, 1);
  lua_createtable(L, 0, 2);
  stack_set_string(L, "client", call->client);
  lua_getfield(L, event, "tool_input");
  lua_setfield(L, -2, "original_input");
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, event);
  if (call->rewritten) {
    decode_push(L, call->current);
    lua_setfield(L, event, call->type->traits & REWRITES_OUTPUT ? "tool_response" : "tool_input");
  }
  const struct handler *handler = lua_touserdata(L, 1); /* the argument of script_run */
  if (sees_call_as_bash(handler, call)) present_as_bash(L);
}

/* Reports the value on top as a reply, and pops it. */
static void report_reply(lua_State *L) {
  const char *const rewriting[] = {fields[FIELD_REWRITE].name, fields[FIELD_UPDATED_INPUT].name,
                                   fields[FIELD_UPDATED_TOOL_OUTPUT].name, fields[FIELD_UPDATED_MCP_TOOL_OUTPUT].name,
                                   NULL};
  struct buffer reply = {0}, problem = {0};
  if (inherits(L)) report(MESSAGE_REJECTED, 0, text_of(INHERITS));
  if (!lua_isnil(L, -1))
    encode_value(L, -1, &(struct encoding){&reply, &problem, REPLY_FIELD_DEPTH, rewriting, vm_of(L)->call->current});
  if (problem.size) {
    lua_pushfstring(L, "in the reply, %s", problem.data);
    report(MESSAGE_REJECTED, 0, stack_text(L, -1));
    lua_pop(L, 1);
  }
  report(MESSAGE_REPLIED, 0, buffer_text(&reply));
  buffer_free(&reply);
  buffer_free(&problem);
  lua_pop(L, 1);
}

static void drop_reply(lua_State *L) { lua_pop(L, 1); }

/* Calls the function on top with the event. */
static void call_once(lua_State *L, visit_step *take_reply) {
  vm_exempt(vm_of(L), push_event);
  lua_call(L, 1, 1);
  take_reply(L);
}

/* Calls the function on top for all that the handler's keys select. */
static void call_for_matches(lua_State *L, visit_step *take_reply) {
  const struct handler *handler = lua_touserdata(L, 1);
  if (json_get(handler->keys, "command"))
    command_key_run(L, handler, push_event, take_reply);
  else if (json_get(handler->keys, "effect"))
    effect_key_run(L, handler, push_event, take_reply);
  else
    call_once(L, take_reply);
}

int script_run(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &run_key);
  call_for_matches(L, report_reply);
  return 0;
}

int script_start(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &start_key);
  call_for_matches(L, drop_reply);
  return 0;
}

int script_finish(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &run_key);
  call_once(L, report_reply);
  return 0;
}

int script_clear_output(lua_State *L) {
  environment_open(L);
  modules_require(L, "luahook.secrets.in_output");
  vm_exempt(vm_of(L), push_event);
  lua_call(L, 1, 1);
  if (!lua_toboolean(L, -1)) report(MESSAGE_REPLIED, 0, TEXT(""));
  return 0;
}
