#include "answer/notes.h"

#include "json/scan.h"

#define LONGEST_LOCK_WAIT SECOND

/* Where it cannot be opened, it is an empty store that fails to commit. */
static struct store *store_of(struct notes *notes) {
  if (notes->opened) return &notes->store;
  notes->opened = true;
  bool in_session = json_get(notes->call->event, "session_id");
  char *path = in_session ? storage_session_path(notes->directory, notes->call, "host.jsonl") : NULL;
  if (path) storage_prepare_session(path);
  if (store_open(&notes->store, path, true, clock_earlier(notes->deadline, clock_now() + LONGEST_LOCK_WAIT)))
    store_close(&notes->store);
  return &notes->store;
}

const struct json *notes_get(struct notes *notes, const char *key) {
  return json_parse_copy(store_get(store_of(notes), text_of(key)), NULL);
}

void notes_set(struct notes *notes, const char *key, struct text source) {
  store_put(store_of(notes), text_of(key), source);
}

bool notes_save(struct notes *notes) {
  bool saved = !store_commit(&notes->store);
  store_close(&notes->store);
  notes->opened = false;
  return saved;
}
