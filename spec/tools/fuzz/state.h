/* A Lua state for fuzz targets, with the host's globals and no scripts directory. */
#pragma once

#include "protocol/call.h"
#include "vm/bind/modules.h"
#include "vm/vm.h"

#include <stdio.h>
#include <stdlib.h>

/* Runs `source` once, and calls the function that it returns on each input. A Lua error is a finding. */
static void check_in_lua(const char *source, const uint8_t *data, size_t size) {
  static const struct vm_owner owner;
  static struct call call = {.cwd = "/nowhere", .project = "/nowhere"};
  static struct vm vm = {.owner = &owner, .call = &call};
  if (!vm.L) {
    vm_open(&vm);
    environment_open(vm.L);
    if (luaL_dostring(vm.L, source)) abort();
  }
  call.dialect = size % 2 ? SHELL_ZSH : SHELL_BASH;
  lua_pushvalue(vm.L, -1);
  lua_pushlstring(vm.L, (const char *)data, size);
  if (lua_pcall(vm.L, 1, 0, 0) == LUA_OK) return;
  fprintf(stderr, "%s\n", lua_tostring(vm.L, -1));
  abort();
}
