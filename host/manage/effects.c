/* luahook.native.effects: what a call does, as the handlers of a scripts directory would be told. */
#include "vm/bind/effects.h"
#include "base/memory.h"
#include "manage/natives.h"
#include "protocol/clients/client.h"
#include "vm/bind/descriptions.h"
#include "vm/stack.h"
#include "vm/vm.h"
#include "json/scan.h"

/* Calls `function` with this function's arguments, as if in a handler of the directory that is the first of them.
 * Returns its result, or nil and its error. */
static int call_in_directory(lua_State *L, lua_CFunction function) {
  struct directory *directory = memory_zeroed(1, sizeof *directory);
  directory_open(directory, stack_check_string(L, 1), TRUST_FULLY);
  struct vm *vm = vm_of(L), outer = *vm;
  vm->directory = directory;
  vm->limits.instructions = directory_limits(directory, vm->call->type).instructions;
  lua_pushcfunction(L, function);
  lua_insert(L, 1);
  int status = lua_pcall(L, lua_gettop(L) - 1, 1, 0);
  vm->directory = outer.directory;
  vm->call = outer.call;
  vm->limits = outer.limits;
  if (status == LUA_OK) return 1;
  luaL_pushfail(L);
  lua_insert(L, -2);
  return 2;
}

static int push_each_part(lua_State *L) {
  struct vm *vm = vm_of(L);
  struct translation translation = {0};
  const struct client *client = client_named(stack_check_string(L, 2), &(struct buffer){0});
  client_read(client, json_parse_copy(stack_check_text(L, 3), NULL), &translation);
  lua_newtable(L);
  for (size_t i = 0; i < translation.count; i++) {
    const struct json *event = translation.events[i];
    vm->call = memory_zeroed(1, sizeof *vm->call);
    call_start(vm->call, event_type_for(json_copy_string(json_get(event, "hook_event_name"))), event, client->name);
    effects_push(L, effects_for(L, false));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int push_problems(lua_State *L) {
  descriptions_push_problems(L);
  return 1;
}

static int effects_of_event(lua_State *L) { return call_in_directory(L, push_each_part); }

static int effects_problems(lua_State *L) { return call_in_directory(L, push_problems); }

int open_effects(lua_State *L) {
  static const luaL_Reg functions[] = {{"of_event", effects_of_event}, {"problems", effects_problems}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
