/* luahook.native.bridge: the two ends of a pack's helper calls. The sandbox gets one, and the broker the other. */
#include "directory/missing.h"
#include "directory/path_grants.h"
#include "directory/storage.h"
#include "os/file.h"
#include "os/platform.h"
#include "vm/bind/modules.h"
#include "vm/encode.h"
#include "vm/stack.h"
#include "vm/vm.h"

static int bridge_ask(lua_State *L) {
  const struct vm *vm = vm_of(L);
  stack_push_text(L, vm->owner->ask_broker(stack_check_text(L, 1), vm_deadline(vm)));
  return 1;
}

static int send_chosen(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_rawgeti(L, 1, 1);
  lua_rawget(L, lua_upvalueindex(1));
  lua_replace(L, 1);
  return bridge_ask(L);
}

/* Makes a function that sends one of the given requests, chosen by the first item of its argument. */
static int bridge_sender(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  lua_pushcclosure(L, send_chosen, 1);
  return 1;
}

static int bridge_encode(lua_State *L) {
  lua_settop(L, 1);
  struct buffer line = {0};
  encode_line(L, 1, &line);
  stack_push_buffer(L, &line);
  return 1;
}

static int bridge_warn(lua_State *L) {
  vm_of(L)->owner->warn(luaL_checkstring(L, 1));
  return 0;
}

static int bridge_forbid_links(lua_State *L) {
  file_forbid_links(lua_toboolean(L, 1));
  return 0;
}

static int bridge_covers(lua_State *L) {
  const struct vm *vm = vm_of(L);
  const char *kind = stack_check_string(L, 1), *file = stack_check_string(L, 2);
  lua_pushboolean(L, path_grants_cover(vm->directory, kind, call_project(vm->call), file));
  return 1;
}

static int bridge_leads_through(lua_State *L) {
  const struct vm *vm = vm_of(L);
  lua_pushboolean(L, path_grants_lead_through(vm->directory, call_project(vm->call), stack_check_string(L, 1)));
  return 1;
}

/* Places that the broker must know, to keep a pack out of them or to let it in. */
static int bridge_places(lua_State *L) {
  const struct vm *vm = vm_of(L);
  lua_newtable(L);
  stack_set_string(L, "owner", (vm->directory->owner ? vm->directory->owner : vm->directory)->root);
  stack_set_string(L, "main_project", call_main_project(vm->call));
  stack_set_string(L, "storage", storage_path(""));
  stack_set_string(L, "executable", platform_executable());
  stack_set_string(L, "transcript", json_copy_string(json_get(vm->call->event, "transcript_path")));
  stack_set_string(L, "agent_transcript", json_copy_string(json_get(vm->call->event, "agent_transcript_path")));
  return 1;
}

static int bridge_has_stand_in(lua_State *L) {
  lua_pushboolean(L, missing_has_stand_in(stack_check_string(L, 1)));
  return 1;
}

int open_bridge(lua_State *L) {
  static const luaL_Reg inside[] = {{"ask", bridge_ask}, {"sender", bridge_sender}, {"encode", bridge_encode}, {0}};
  static const luaL_Reg outside[] = {
      {"warn", bridge_warn},
      {"forbid_links", bridge_forbid_links},
      {"places", bridge_places},
      {"covers", bridge_covers},
      {"leads_through", bridge_leads_through},
      {"has_stand_in", bridge_has_stand_in},
      {0},
  };
  lua_newtable(L);
  luaL_setfuncs(L, vm_is_confined(L) ? inside : outside, 0);
  return 1;
}
