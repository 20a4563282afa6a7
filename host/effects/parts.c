#include "effects/parts.h"

#include "base/memory.h"

#include <stdlib.h>

enum { EFFECT_BITS = 32 };

call_part part_of_command(const struct shell_script *script, const struct shell_command *command) {
  while (command->parent) command = command->parent;
  uintptr_t offset = (uintptr_t)command->written.data - (uintptr_t)script->source.text.data;
  if (!command->written.size || offset >= script->source.text.size) return WHOLE_CALL;
  return (call_part)offset << EFFECT_BITS;
}

call_part part_of_effect(const struct effects *effects, size_t index) {
  const struct shell_command *command = effects->list.items[index].command;
  if (!command && effects->script) return WHOLE_CALL;
  call_part part = command ? part_of_command(effects->script, command) : 0;
  return part == WHOLE_CALL ? part : part + (call_part)index + 1;
}

void parts_add(struct call_parts *parts, call_part part) {
  parts->items = memory_extend(parts->items, parts->count, sizeof *parts->items);
  parts->items[parts->count++] = part;
}

static int in_order(const void *a, const void *b) {
  call_part first = *(const call_part *)a, second = *(const call_part *)b;
  return (first > second) - (first < second);
}

static bool has(const struct call_parts *sorted, call_part part) {
  return bsearch(&part, sorted->items, sorted->count, sizeof part, in_order) != NULL;
}

static void add_covered(struct call_parts *out, const struct call_parts *parts, const struct call_parts *sorted) {
  for (size_t i = 0; i < parts->count; i++) {
    call_part part = parts->items[i], command = part >> EFFECT_BITS << EFFECT_BITS;
    bool is_repeated = i > 0 && part == parts->items[i - 1];
    if (!is_repeated && (has(sorted, part) || has(sorted, command))) parts_add(out, part);
  }
}

void parts_intersect(struct call_parts *left, struct call_parts *other) {
  struct call_parts both = {0};
  if (left->count && other->count) {
    qsort(left->items, left->count, sizeof *left->items, in_order);
    qsort(other->items, other->count, sizeof *other->items, in_order);
    add_covered(&both, left, other);
    add_covered(&both, other, left);
  }
  *left = both;
}
