#include "base/glob_overlap.h"

#include "base/glob.h"
#include "base/memory.h"

#include <stdlib.h>

struct name {
  struct text text;
  bool in_glob; /* and not in the folder */
};

struct names {
  struct name *all;
  size_t count;
};

static void add_names(struct names *names, struct text path, bool in_glob) {
  for (struct text name; text_split(&path, '/', &name);) {
    if (!name.size || text_is(name, ".")) continue;
    names->all = memory_extend(names->all, names->count, sizeof *names->all);
    names->all[names->count++] = (struct name){name, in_glob};
  }
}

static struct names split(const char *folder, struct text glob) {
  struct names names = {0};
  add_names(&names, text_of(folder), false);
  add_names(&names, glob, true);
  if (glob.size && glob.data[glob.size - 1] == '/') add_names(&names, TEXT("**"), true);
  return names;
}

static bool takes_any_depth(const struct names *names, size_t index) {
  return index < names->count && names->all[index].in_glob && text_is(names->all[index].text, "**");
}

static bool takes(struct name glob, struct name other) { return glob.in_glob && glob_match(glob.text, other.text); }

static bool is_spelt(struct name name) { return name.in_glob && !text_is(name.text, "*"); }

static enum glob_overlap compare_names(struct name first, struct name second) {
  if (!text_equal(first.text, second.text) && !takes(first, second) && !takes(second, first)) return GLOBS_APART;
  return is_spelt(first) && is_spelt(second) ? GLOBS_SHARE_NAME : GLOBS_OVERLAP;
}

static enum glob_overlap stronger(enum glob_overlap first, enum glob_overlap second) {
  return first > second ? first : second;
}

/* Works back from the ends. `row[j]` compares the first list from `i` on with the second from `j` on. */
static enum glob_overlap compare_lists(const struct names *first, const struct names *second) {
  enum glob_overlap *row = NULL;
  for (size_t j = 0; j <= second->count; j++) {
    row = memory_extend(row, j, sizeof *row);
    row[j] = GLOBS_APART;
  }
  for (size_t i = first->count + 1; i-- > 0;) {
    enum glob_overlap after_both = GLOBS_APART;
    for (size_t j = second->count + 1; j-- > 0;) {
      enum glob_overlap after_first = row[j];
      enum glob_overlap after_second = j < second->count ? row[j + 1] : GLOBS_APART;
      if (i == first->count && j == second->count) {
        row[j] = GLOBS_OVERLAP;
      } else if (takes_any_depth(first, i) || takes_any_depth(second, j)) {
        row[j] = stronger(after_first, after_second);
      } else {
        enum glob_overlap here = after_both ? compare_names(first->all[i], second->all[j]) : GLOBS_APART;
        row[j] = here ? stronger(here, after_both) : GLOBS_APART;
      }
      after_both = after_first;
    }
  }
  enum glob_overlap result = row[0];
  free(row);
  return result;
}

struct comparison {
  const char *first_folder, *second_folder;
  struct text second;
  struct names first;
  enum glob_overlap result;
};

static bool visit_second(struct text glob, void *context) {
  struct comparison *comparison = context;
  struct names second = split(comparison->second_folder, glob);
  comparison->result = stronger(comparison->result, compare_lists(&comparison->first, &second));
  free(second.all);
  return comparison->result == GLOBS_SHARE_NAME;
}

static bool visit_first(struct text glob, void *context) {
  struct comparison *comparison = context;
  comparison->first = split(comparison->first_folder, glob);
  bool done = glob_expand(comparison->second, visit_second, comparison);
  free(comparison->first.all);
  return done;
}

enum glob_overlap glob_overlap(const char *first_folder, struct text first, const char *second_folder,
                               struct text second) {
  struct comparison comparison = {first_folder, second_folder, second};
  glob_expand(first, visit_first, &comparison);
  return comparison.result;
}
