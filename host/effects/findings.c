/* Adds an effect to what has been found out about a command. */
#include "effects/analysis.h"

#include <string.h>

enum { WORK_FOR_EFFECT = 64 };

struct text keep_text(struct shell_arena *arena, struct text text) {
  char *copy = shell_allocate(arena, text.size + 1);
  if (text.size) memcpy(copy, text.data, text.size);
  return (struct text){copy, text.size};
}

bool sees_disk(const struct examination *examination) {
  return examination->analysis->source->sees_disk && !examination->command->remote;
}

void add_effect(struct examination *examination, struct effect effect) {
  struct shell_command *command = examination->command;
  if (examination->inert && effect.kind != EFFECT_READ && effect.kind != EFFECT_UNKNOWN) return;
  shell_spend(examination->arena, WORK_FOR_EFFECT);
  effect.command = command;
  effect.remote = command->remote;
  effect.guessed = command->guessed;
  if (examination->fields) effect.fields = examination->fields;
  if (effect.recursive && json_get(effect.fields, "names")) effect.partial = true;
  SHELL_PUSH(examination->arena, command->findings->effects, effect);
  bool changes_file = effect.kind == EFFECT_WRITE || effect.kind == EFFECT_DELETE;
  if (changes_file && effect.path.size && !text_is(effect.how, "permissions"))
    note_changed(examination, effect.path, NULL);
}

/* A word may be in doubt for several reasons. The first is enough. */
static bool is_in_doubt_already(const struct effect_list *added, struct text word) {
  enum { MOST_COMPARED = 64 };
  for (size_t back = 1; back <= added->count && back <= MOST_COMPARED; back++) {
    const struct effect *effect = &added->items[added->count - back];
    if (effect->kind == EFFECT_UNKNOWN && text_equal(effect->word, word)) return true;
  }
  return false;
}

void add_unknown(struct examination *examination, const char *how, struct text word, const char *reason) {
  if (is_in_doubt_already(&examination->command->findings->effects, word)) return;
  add_effect(examination, (struct effect){EFFECT_UNKNOWN, text_of(how), .word = word, .reason = text_of(reason)});
}
