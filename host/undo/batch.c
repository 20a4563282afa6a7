#include "undo/batch.h"

#include "os/parallel.h"

#include <string.h>

enum { ENTRIES_PER_JOB = 128 };

void batch_add(struct batch *batch, struct tree_folder *folder, const char *name) {
  struct batch_entry *entry = (struct batch_entry *)(void *)buffer_reserve(&batch->entries, sizeof *entry);
  *entry = (struct batch_entry){folder, batch->names.size};
  buffer_resize(&batch->entries, batch->entries.size + sizeof *entry);
  buffer_add(&batch->names, (struct text){name, strlen(name) + 1});
}

void batch_cut(struct batch *batch, size_t count) {
  if (count >= batch_count(batch)) return;
  buffer_resize(&batch->names, batch_at(batch, count)->name);
  buffer_resize(&batch->entries, count * sizeof(struct batch_entry));
}

struct stamping {
  struct batch *batch;
  microseconds deadline;
};

static void stamp_some(size_t job, size_t thread, void *context) {
  (void)thread;
  const struct stamping *stamping = context;
  const struct batch *batch = stamping->batch;
  bool is_late = clock_now() >= stamping->deadline;
  for (size_t i = job * ENTRIES_PER_JOB; i < (job + 1) * ENTRIES_PER_JOB && i < batch_count(batch); i++) {
    struct batch_entry *entry = batch_at(batch, i);
    entry->is_late = is_late;
    entry->is_known = !is_late && tree_stamp_in(entry->folder, batch->names.data + entry->name, &entry->stamp);
  }
}

void batch_stamp(struct batch *batch, microseconds deadline) {
  size_t jobs = (batch_count(batch) + ENTRIES_PER_JOB - 1) / ENTRIES_PER_JOB;
  parallel_run(jobs, stamp_some, &(struct stamping){batch, deadline});
}

void batch_free(struct batch *batch) {
  buffer_free(&batch->entries);
  buffer_free(&batch->names);
}
