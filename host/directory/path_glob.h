/* Globs as the handler key `path` and a pack's grants write them: from the project, from `~/` or from `/`, in a list
 * where `!` excludes. They see a file as its disk does, so on most Macs letter case does not count. */
#pragma once

#include "base/glob_overlap.h"
#include "json/value.h"

/* A file, and the folders that globs start from. All are absolute and folded; `home` may be NULL. */
struct glob_subject {
  const char *file, *project, *home;
  bool ignores_case;
  const char *filter; /* NULL, or the glob with which a search narrows what lies below `file` */
};

/* It asks the disk about letter case. The strings are not copied. */
struct glob_subject path_glob_subject(const char *file, const char *project, const char *home);

/* The glob without its `/` or `~/`. */
struct text path_glob_below_root(struct text glob);

/* How the glob compares with the paths that `below` takes inside the subject. */
enum glob_overlap path_glob_overlap(struct text glob, const struct glob_subject *subject, struct text below);

typedef bool glob_test(struct text glob, const struct glob_subject *subject);

bool path_glob_takes_file(struct text glob, const struct glob_subject *subject);

/* Whether it takes the subject with all that could lie below it, or anything at all of that. */
bool path_glob_takes_all_below(struct text glob, const struct glob_subject *subject);
bool path_glob_takes_any_below(struct text glob, const struct glob_subject *subject);

/* Whether the glob spells out a place below the subject, as one that starts with `gen/` does. */
bool path_glob_names_place_below(struct text glob, const struct glob_subject *subject);

/* Whether `includes` holds for a glob of the list, and `excludes` for none that starts with `!`. */
bool path_globs_take(const struct json *globs, const struct glob_subject *subject, glob_test *includes,
                     glob_test *excludes);

/* The same, except that a list of nothing but exclusions takes all the rest. */
bool path_globs_select(const struct json *globs, const struct glob_subject *subject, glob_test *includes,
                       glob_test *excludes);
