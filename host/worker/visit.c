#include "worker/visit.h"

#include "vm/vm.h"
#include "worker/report.h"

struct visit visit_start(lua_State *L, const struct handler *handler, visit_step *push_event, visit_step *take_reply) {
  lua_pushnil(L);
  return (struct visit){L, handler, push_event, take_reply, .run = lua_gettop(L) - 1, .event = lua_gettop(L)};
}

void visit_prepare_call(struct visit *visit, call_part part) {
  lua_State *L = visit->L;
  if (visit->has_replied) report_flush(); /* so that a crash in this call loses no refusal */
  if (!visit->matched) { /* the event may be megabytes, so a handler that matches nothing never decodes it */
    vm_exempt(vm_of(L), visit->push_event);
    lua_replace(L, visit->event);
  }
  visit->matched = true;
  report(MESSAGE_JUDGING, part, TEXT(""));
  lua_pushvalue(L, visit->run);
  lua_pushvalue(L, visit->event);
}

void visit_call(struct visit *visit) {
  lua_call(visit->L, 2, 1);
  visit->has_replied = !lua_isnil(visit->L, -1);
  visit->take_reply(visit->L);
}
