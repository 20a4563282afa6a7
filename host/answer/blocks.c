#include "answer/blocks.h"

#include "json/write.h"

#include <stdlib.h>

/* How many blocks the note counts for the prompt that the agent is on now. */
static double blocks_so_far(const struct json *note, const struct json *event, double most) {
  const struct json *prompt = json_get(event, "prompt_id");
  if (!text_equal(json_source(json_get(note, "prompt")), json_source(prompt))) return 0;
  double count = json_number(json_get(note, "count"));
  /* An agent that was let go, or whose prompts have no id, starts a new turn with `stop_hook_active` false. */
  bool new_turn = !json_is_true(json_get(event, "stop_hook_active")) && (!prompt || count > most);
  return new_turn ? 0 : count;
}

static void store(struct notes *notes, const char *key, const struct json *event, double count) {
  struct buffer note = {0};
  buffer_add_string(&note, "{\"count\":");
  json_write_number(&note, count);
  json_write_source_member(&note, "prompt", json_source(json_get(event, "prompt_id")));
  buffer_add_byte(&note, '}');
  notes_set(notes, key, buffer_text(&note));
  buffer_free(&note);
}

static bool take(struct merging *merging, const char *blocker, double most) {
  const struct json *event = merging->call->event;
  struct text agent = json_source(json_get(event, "agent_id"));
  char *key = string_format("blocks %s %.*s", blocker, (int)agent.size, agent.data);
  double count = blocks_so_far(notes_get(&merging->notes, key), event, most) + 1;
  store(&merging->notes, key, event, count);
  free(key);
  /* With no way to count, one block is all that is sure to end. */
  bool uncounted = !notes_save(&merging->notes) && json_is_true(json_get(event, "stop_hook_active"));
  if (count <= most && !uncounted) return true;
  struct buffer *message = budget_add(&merging->messages);
  if (uncounted)
    buffer_format(message, "luahook: %s may block only once, as its blocks cannot be stored.", blocker);
  else
    buffer_format(message,
                  "luahook: %s has kept the agent going %g times on this prompt (`max_blocks`), so it may stop.",
                  blocker, most);
  return false;
}

static double limit_in(const struct json *settings, double otherwise) {
  const struct json *limit = json_get(settings, "max_blocks");
  return limit ? json_number(limit) : otherwise;
}

bool blocks_take(struct merging *merging, const struct handler *handler) {
  const struct directory *pack = handler->directory;
  if (!pack->is_pack) return take(merging, handler->title, limit_in(handler->keys, DEFAULT_MAX_BLOCKS));
  /* A pack has one count for all its handlers, which may set a lower limit for themselves. */
  double most = limit_in(pack->config, DEFAULT_MAX_BLOCKS), own = limit_in(handler->keys, most);
  if (own < most && !take(merging, handler->title, own)) return false;
  if (merging->blocking_pack != pack)
    merging->pack_may_block = take(merging, pack->owner ? directory_title(pack, "") : "the pack", most);
  merging->blocking_pack = pack;
  return merging->pack_may_block;
}
