/* luahook.native.approval: lets a handler that judges the whole list of effects say which of them it leaves. */
#include "effects/parts.h"
#include "vm/bind/effects.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

static int approval_leave(lua_State *L) {
  const struct effects *effects = effects_for(L, false);
  lua_Integer position = luaL_checkinteger(L, 1);
  luaL_argcheck(L, position >= 1 && (size_t)position <= effects->list.count, 1, "the call has no such effect");
  const struct vm_owner *owner = vm_of(L)->owner;
  if (!owner->leave_unapproved) return luaL_error(L, "only a handler can approve a call");
  owner->leave_unapproved(part_of_effect(effects, (size_t)position - 1), stack_check_text(L, 2));
  return 0;
}

int open_approval(lua_State *L) {
  static const luaL_Reg functions[] = {{"leave", approval_leave}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
