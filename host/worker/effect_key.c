#include "worker/effect_key.h"

#include "vm/bind/effects.h"
#include "vm/vm.h"
#include "worker/path_key.h"
#include "worker/report.h"
#include "json/shape.h"

static bool is_wanted_kind(const struct json *kinds, enum effect_kind kind) {
  SHAPE_EACH_STRING(name, kinds) {
    if (json_is_string(name, effect_kind_names[kind])) return true;
  }
  return false;
}

static enum coverage coverage_of(const struct visit *visit, const struct effect *effect) {
  if (!is_wanted_kind(json_get(visit->handler->keys, "effect"), effect->kind)) return COVERS_NOTHING;
  const struct json *globs = json_get(visit->handler->keys, "path");
  bool sees_disk = !vm_is_confined(visit->L);
  enum coverage coverage =
      globs ? path_key_effect_coverage(globs, vm_of(visit->L)->call, effect, sees_disk) : COVERS_ALL;
  /* A pack cannot see where a link leads. */
  bool is_certain = effect->kind != EFFECT_UNKNOWN && (sees_disk || !globs);
  return coverage == COVERS_ALL && !is_certain ? COVERS_PART : coverage;
}

static void run_on(struct visit *visit, int metatable, const struct effect *effect, call_part part) {
  visit_prepare_call(visit, part);
  effect_push(visit->L, metatable, effect);
  visit_call(visit);
}

/* Runs the handler on the effects that it selects. For the final call, it reports what an `allow` does not cover. */
static void visit_effects(struct visit *visit, const struct effects *effects, bool is_final) {
  effects_push_metatable(visit->L, effects);
  int metatable = lua_gettop(visit->L);
  for (size_t i = 0; i < effects->list.count; i++) {
    enum coverage coverage = coverage_of(visit, &effects->list.items[i]);
    call_part part = is_final ? part_of_effect(effects, i) : WHOLE_CALL;
    if (is_final && coverage != COVERS_ALL) report(MESSAGE_LEFT, part, TEXT(""));
    if (coverage != COVERS_NOTHING) run_on(visit, metatable, &effects->list.items[i], part);
  }
}

void effect_key_run(lua_State *L, const struct handler *handler, visit_step *push_event, visit_step *take_reply) {
  struct visit visit = visit_start(L, handler, push_event, take_reply);
  const struct effects *final = effects_for(L, false), *original = effects_for(L, true);
  visit_effects(&visit, final, true);
  /* A rewriter works on the last one's result: going back to the first input would undo that. */
  if (original != final && !handler_rewrites(handler)) visit_effects(&visit, original, false);
  if (!visit.matched) report(MESSAGE_SKIPPED, 0, TEXT("its `effect` does not match"));
}
