#include "answer/budget.h"

#include "base/memory.h"
#include "os/file.h"

#include <stdlib.h>

/* Below the smallest share, the notes about cuts would crowd out the text. */
enum { CLIENT_LIMIT = 10000, SMALLEST_SHARE = 500 };

static struct buffer *add_piece(struct budget *budget, bool may_be_saved) {
  budget->pieces = memory_extend(budget->pieces, budget->count, sizeof *budget->pieces);
  struct budget_piece *piece = &budget->pieces[budget->count++];
  piece->may_be_saved = may_be_saved;
  return &piece->text;
}

struct buffer *budget_add(struct budget *budget) {
  return add_piece(budget, true);
}

struct buffer *budget_add_unsaved(struct budget *budget) {
  return add_piece(budget, false);
}

static int ascending(const void *a, const void *b) {
  size_t x = *(const size_t *)a, y = *(const size_t *)b;
  return (x > y) - (x < y);
}

/* The most that one piece may take. Short pieces stay whole, and the others share what those leave. */
static size_t fair_share(const struct budget *budget) {
  size_t *lengths = memory_zeroed(budget->count, sizeof *lengths), count = 0;
  for (size_t i = 0; i < budget->count; i++)
    if (budget->pieces[i].text.size) lengths[count++] = text_units(buffer_text(&budget->pieces[i].text));
  if (count > 1) qsort(lengths, count, sizeof *lengths, ascending);
  size_t left = count > CLIENT_LIMIT ? 0 : CLIENT_LIMIT + 1 - count, whole = 0;
  while (whole < count && lengths[whole] <= left / (count - whole)) left -= lengths[whole++];
  free(lengths);
  return whole == count ? SIZE_MAX : left / (count - whole);
}

static void describe_cut(struct buffer *note, struct text whole, const struct directory *directory,
                         const struct call *call) {
  if (!whole.size) {
    buffer_add_string(note, "\n[Cut here.]");
    return;
  }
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

/* Where `text` is cut, `saved` goes into a file. */
static void add_within(struct buffer *out, struct text text, struct text saved, size_t share,
                       const struct directory *directory, const struct call *call) {
  if (text_cut(text, share).size == text.size) {
    buffer_add_line(out, text);
    return;
  }
  struct buffer note = {0};
  describe_cut(&note, saved, directory, call);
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
  struct buffer all = {0}, all_saved = {0};
  for (size_t i = 0; i < budget->count; i++) {
    struct budget_piece *piece = &budget->pieces[i];
    struct text text = buffer_text(&piece->text);
    struct text saved = piece->may_be_saved ? text : TEXT("");
    if (share < SMALLEST_SHARE) {
      buffer_add_line(&all, text);
      buffer_add_line(&all_saved, saved);
    } else {
      add_within(out, text, saved, share, directory, call);
    }
    buffer_free(&piece->text);
  }
  add_within(out, buffer_text(&all), buffer_text(&all_saved), CLIENT_LIMIT, directory, call);
  buffer_free(&all);
  buffer_free(&all_saved);
  free(budget->pieces);
}
