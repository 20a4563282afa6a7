#include "manage/manage.h"

#include "manage/natives.h"
#include "vm/bind/modules.h"
#include "vm/vm.h"

#include <stdio.h>
#include <stdlib.h>

struct invocation {
  char **arguments;
  int status;
};

static void warn(const char *text) { fprintf(stderr, "luahook: %s\n", text); }

static void stop(int line, const char *cause) {
  (void)line;
  warn(cause);
  exit(1);
}

static void ignore_child(process_id group) { (void)group; }

static int call_main(lua_State *L) {
  struct invocation *invocation = lua_touserdata(L, 1);
  environment_open(L);
  luaL_requiref(L, "luahook.native.system", open_system, false);
  luaL_requiref(L, "luahook.native.tables", open_tables, false);
  luaL_requiref(L, "luahook.native.dialects", open_dialects, false);
  luaL_requiref(L, "luahook.native.effects", open_effects, false);
  luaL_requiref(L, "luahook.native.entries", open_entries, false);
  luaL_requiref(L, "luahook.native.packs", open_packs, false);
  modules_require(L, "luahook.cli.main");
  lua_newtable(L);
  for (lua_Integer i = 0; invocation->arguments[i]; i++) {
    lua_pushstring(L, invocation->arguments[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_call(L, 1, 1);
  invocation->status = (int)lua_tointeger(L, -1);
  return 0;
}

int manage_command(char **arguments) {
  static const struct vm_owner owner = {stop, warn, ignore_child, directory_read};
  struct call call;
  call_start(&call, event_type_unknown(""), NULL, "");
  call.project = call.main_project = call.cwd; /* so that relative paths mean what they do in a shell */
  struct vm vm = {.owner = &owner, .call = &call};
  struct invocation invocation = {arguments, 1};
  struct buffer problem = {0};
  vm_open(&vm);
  if (!vm_protect(&vm, call_main, &invocation, &problem)) warn(problem.data);
  vm_close(&vm);
  return fflush(stdout) == 0 ? invocation.status : 1;
}
