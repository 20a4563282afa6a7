#include "base/spelling.h"

#include <string.h>

enum { LONGEST_NAME = 64 };

struct folded {
  char letters[LONGEST_NAME];
  size_t size;
};

static struct folded fold(struct text word) {
  struct folded folded = {.size = 0};
  for (size_t i = 0; i < word.size && folded.size < LONGEST_NAME; i++) {
    char letter = word.data[i];
    if (letter >= 'A' && letter <= 'Z') letter = (char)(letter - 'A' + 'a');
    if (letter != '_' && letter != '-') folded.letters[folded.size++] = letter;
  }
  return folded;
}

bool spelling_same(struct text a, struct text b) {
  struct folded x = fold(a), y = fold(b);
  return x.size == y.size && x.size < LONGEST_NAME && memcmp(x.letters, y.letters, x.size) == 0;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Edit distance, where swapping two neighbours is one edit. */
static size_t distance(const struct folded *a, const struct folded *b) {
  size_t rows[3][LONGEST_NAME + 1] = {{0}};
  for (size_t i = 0; i <= a->size; i++) {
    size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    for (size_t j = 0; j <= b->size; j++) {
      row[j] = i + j;
      if (!i || !j) continue;
      row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
      if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] && a->letters[i - 2] == b->letters[j - 1])
        row[j] = smaller(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a->size % 3][b->size];
}

const char *spelling_nearest(struct text word, const char *const *names) {
  struct folded typed = fold(word);
  const char *nearest = NULL;
  /* With more edits than this, a word of its own such as `preCommand` would pass for a slip. */
  size_t most_edits = typed.size < 4 ? 1 : typed.size / 12 + 2;
  size_t least = most_edits + 1;
  for (; *names; names++) {
    struct folded name = fold(text_of(*names));
    size_t edits = distance(&typed, &name);
    if (edits < least) least = edits, nearest = *names;
  }
  return nearest;
}

void spelling_list(struct buffer *out, const char *const *names, const char *conjunction) {
  for (size_t i = 0; names[i]; i++) {
    if (i && names[i + 1])
      buffer_add_string(out, ", ");
    else if (i)
      buffer_format(out, " %s ", conjunction);
    buffer_add_string(out, names[i]);
  }
}

void spelling_explain(struct buffer *out, struct text word, const char *kind, const char *owner,
                      const char *const *names) {
  buffer_add_byte(out, '`');
  buffer_add_printable(out, word, LONGEST_NAME);
  buffer_format(out, "` is not a %s of %s", kind, owner);
  const char *nearest = spelling_nearest(word, names);
  if (nearest) {
    buffer_format(out, "; did you mean `%s`?", nearest);
  } else {
    buffer_add_string(out, ", which takes ");
    spelling_list(out, names, "and");
  }
}
