#include "vm/bind/effects.h"

#include "base/memory.h"
#include "effects/effects.h"
#include "vm/bind/descriptions.h"
#include "vm/bind/shell.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"

/* The effects of one form of the call's input. */
struct known_effects {
  const struct json *event, *input;
  struct effects effects;
  struct known_effects *next;
};

const struct effects *effects_for(lua_State *L, bool original) {
  static struct known_effects *all_known;
  struct call *call = vm_of(L)->call;
  const struct effects_source *source = descriptions_for(L);
  if (!source->inspect) luaL_error(L, "a description cannot ask for the effects that it helps to work out");
  const struct json *input = original ? json_get(call->event, "tool_input") : call_input(call);
  struct known_effects *known = all_known;
  while (known && (known->event != call->event || known->input != input)) known = known->next;
  if (!known) {
    known = memory_zeroed(1, sizeof *known);
    *known = (struct known_effects){call->event, input, .next = all_known};
    effects_of_call(&known->effects, call, input, source);
    all_known = known;
  }
  descriptions_raise_problem(L);
  return &known->effects;
}

/* Most handlers never look at a command, so its table is made on first use. The upvalues map each effect's table to its
 * command, and hold the script or, once it is needed, its userdata. */
static int effect_index(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING || !text_is(stack_text(L, 2), "command")) return 0;
  lua_pushvalue(L, 1);
  if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA) return 0;
  const struct shell_command *command = lua_touserdata(L, -1);
  if (lua_islightuserdata(L, lua_upvalueindex(2))) {
    shell_push_script(L, lua_touserdata(L, lua_upvalueindex(2)));
    lua_replace(L, lua_upvalueindex(2));
  }
  shell_push_command(L, lua_upvalueindex(2), command);
  return 1;
}

void effects_push_metatable(lua_State *L, const struct effects *effects) {
  lua_createtable(L, 0, 2);
  lua_createtable(L, 0, (int)effects->list.count);
  lua_pushlightuserdata(L, (void *)effects->script);
  lua_pushcclosure(L, effect_index, 2);
  lua_setfield(L, -2, "__index");
  stack_set_boolean(L, "__metatable", false);
}

static void set_text(lua_State *L, const char *name, struct text text) {
  if (!text.size) return;
  stack_push_text(L, text);
  lua_setfield(L, -2, name);
}

static void set_flag(lua_State *L, const char *name, bool value) {
  if (value) stack_set_boolean(L, name, true);
}

static void set_further_fields(lua_State *L, const struct json *further) {
  JSON_EACH_KEY(key, further) {
    decode_push_scalar(L, key);
    decode_push(L, key + 1);
    lua_rawset(L, -3);
  }
}

static void attach_command(lua_State *L, int metatable, const struct shell_command *command) {
  lua_getfield(L, metatable, "__index");
  lua_getupvalue(L, -1, 1);
  lua_pushvalue(L, -3);
  lua_pushlightuserdata(L, (void *)command);
  lua_rawset(L, -3);
  lua_pop(L, 2);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
}

void effect_push(lua_State *L, int metatable, const struct effect *effect) {
  lua_createtable(L, 0, 4);
  set_further_fields(L, effect->fields);
  stack_set_string(L, "kind", effect_kind_names[effect->kind]);
  set_text(L, "how", effect->how);
  set_text(L, "path", effect->path);
  set_text(L, "resource", effect->resource);
  set_text(L, "pattern", effect->pattern);
  set_text(L, "to", effect->to);
  set_text(L, "word", effect->word);
  set_text(L, "reason", effect->reason);
  set_text(L, "task", effect->task);
  set_flag(L, "has_arguments", effect->has_arguments);
  set_flag(L, "listing", effect->listing);
  set_flag(L, "recursive", effect->recursive);
  set_flag(L, "partial", effect->partial);
  set_flag(L, "remote", effect->remote);
  set_flag(L, "guessed", effect->guessed);
  set_flag(L, "after_failed_cd", effect->after_failed_cd);
  if (!effect->command) return;
  set_text(L, "script", effect->command->script_file);
  attach_command(L, metatable, effect->command);
}

void effects_push(lua_State *L, const struct effects *effects) {
  effects_push_metatable(L, effects);
  int metatable = lua_gettop(L);
  lua_createtable(L, (int)effects->list.count, 0);
  if (!effects->list.count) decode_mark_list(L, -1);
  for (size_t i = 0; i < effects->list.count; i++) {
    effect_push(L, metatable, &effects->list.items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_remove(L, metatable);
}

int effects_get(lua_State *L) {
  static const char *const forms[] = {"final", "original", NULL};
  effects_push(L, effects_for(L, luaL_checkoption(L, 1, "final", forms) == 1));
  return 1;
}
