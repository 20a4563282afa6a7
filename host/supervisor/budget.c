#include "supervisor/budget.h"

#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>

/* Below the smallest share, the notes about cuts would crowd out the text. */
enum { CLIENT_LIMIT = 10000, SMALLEST_SHARE = 500 };

struct buffer *budget_add(struct budget *budget) {
  budget->pieces = memory_extend(budget->pieces, budget->count, sizeof *budget->pieces);
  return &budget->pieces[budget->count++];
}

static int ascending(const void *a, const void *b) {
  size_t x = *(const size_t *)a, y = *(const size_t *)b;
  return (x > y) - (x < y);
}

/* The most that one piece may take. Short pieces stay whole, and the others share what those leave. */
static size_t fair_share(const struct budget *budget) {
  size_t *lengths = memory_zeroed(budget->count, sizeof *lengths), count = 0;
  for (size_t i = 0; i < budget->count; i++)
    if (budget->pieces[i].size) lengths[count++] = text_units(buffer_text(&budget->pieces[i]));
  if (count > 1) qsort(lengths, count, sizeof *lengths, ascending);
  size_t left = count > CLIENT_LIMIT ? 0 : CLIENT_LIMIT + 1 - count, whole = 0;
  while (whole < count && lengths[whole] <= left / (count - whole)) left -= lengths[whole++];
  free(lengths);
  return whole == count ? SIZE_MAX : left / (count - whole);
}

static void describe_cut(struct buffer *note, struct text whole, const struct directory *directory,
                         const struct call *call) {
  struct buffer name = {0}, content = {0};
  buffer_add_hash(&name, text_hash(whole));
  buffer_add_string(&name, ".txt");
  buffer_add_valid(&content, whole);
  char *path = storage_session_path(directory, call, name.data);
  if (path) storage_prepare_session(path);
  const char *problem = path ? file_replace(path, buffer_text(&content), STORAGE_MODE) : "there is no home folder";
  if (problem)
    buffer_format(note, "\n[Cut here. The whole text could not be saved: %s]", problem);
  else
    buffer_format(note, "\n[Cut here. The whole text is in %s ]", path);
  free(path);
  buffer_free(&name);
  buffer_free(&content);
}

static void add_within(struct buffer *out, struct text text, size_t share, const struct directory *directory,
                       const struct call *call) {
  if (text_cut(text, share).size == text.size) {
    buffer_add_line(out, text);
    return;
  }
  struct buffer note = {0};
  describe_cut(&note, text, directory, call);
  struct text ending = text_cut(buffer_text(&note), share);
  if (out->size) buffer_add_byte(out, '\n');
  buffer_add(out, text_cut(text, share - text_units(ending)));
  buffer_add(out, ending);
  buffer_free(&note);
}

void budget_join(struct budget *budget, const struct directory *directory, const struct call *call,
                 struct buffer *out) {
  if (!budget->count) return;
  size_t share = fair_share(budget);
  struct buffer all = {0};
  for (size_t i = 0; i < budget->count; i++) {
    if (share < SMALLEST_SHARE)
      buffer_add_line(&all, buffer_text(&budget->pieces[i]));
    else
      add_within(out, buffer_text(&budget->pieces[i]), share, directory, call);
    buffer_free(&budget->pieces[i]);
  }
  add_within(out, buffer_text(&all), CLIENT_LIMIT, directory, call);
  buffer_free(&all);
  free(budget->pieces);
}
