#include "directory/path_glob.h"

#include "base/glob.h"
#include "os/path.h"
#include "os/platform.h"
#include "shell/text.h"
#include "json/shape.h"

#include <stdlib.h>

struct glob_subject path_glob_subject(const char *file, const char *project, const char *home) {
  return (struct glob_subject){file, project, home, platform_ignores_case(file)};
}

struct text path_glob_below_root(struct text glob) {
  if (text_starts_with(glob, "/")) return text_after(glob, 1);
  return text_starts_with(glob, "~/") ? text_after(glob, 2) : glob;
}

static const char *root_of(struct text glob, const struct glob_subject *subject) {
  if (text_starts_with(glob, "/")) return "/";
  return text_starts_with(glob, "~/") ? subject->home : subject->project;
}

/* A glob and a file, in copies that can be compared byte for byte. */
struct comparison {
  char *root, *glob, *file;
  const char *public_name; /* NULL, or the part of `file` that is another name for it */
};

static char *comparable(struct text text, const struct glob_subject *subject) {
  return subject->ignores_case ? text_copy_in_lower_case(text) : text_copy(text);
}

/* False where the glob starts from a home folder that there is not. */
static bool start_comparison(struct comparison *comparison, struct text glob, const struct glob_subject *subject) {
  const char *root = root_of(glob, subject);
  if (!root) return false;
  comparison->root = comparable(text_of(root), subject);
  comparison->glob = comparable(path_glob_below_root(glob), subject);
  comparison->file = comparable(text_of(subject->file), subject);
  comparison->public_name = platform_public_name(comparison->file);
  return true;
}

static void end_comparison(struct comparison *comparison) {
  free(comparison->root);
  free(comparison->glob);
  free(comparison->file);
}

static bool matches(const struct comparison *comparison, const char *file) {
  const char *below = file ? path_inside(comparison->root, file) : NULL;
  return below && glob_match(text_of(comparison->glob), text_of(below));
}

bool path_glob_takes_file(struct text glob, const struct glob_subject *subject) {
  if (text_is(glob, "/")) return true; /* its one slash is also the one that takes all below */
  struct comparison comparison;
  if (!start_comparison(&comparison, glob, subject)) return false;
  bool takes = matches(&comparison, comparison.file) || matches(&comparison, comparison.public_name);
  end_comparison(&comparison);
  return takes;
}

static bool alternative_takes_all_below(struct text glob, void *subject) {
  bool ends_in_slash = glob.size && glob.data[glob.size - 1] == '/';
  bool ends_in_any_depth = text_is(glob, "**") || (glob.size >= 3 && text_is(text_after(glob, glob.size - 3), "/**"));
  return (ends_in_slash || ends_in_any_depth) && path_glob_takes_file(glob, subject);
}

bool path_glob_takes_all_below(struct text glob, const struct glob_subject *subject) {
  return glob_expand(glob, alternative_takes_all_below, (void *)subject);
}

static enum glob_overlap overlap_in(const struct comparison *comparison, const char *folder, const char *below) {
  return folder ? glob_overlap(comparison->root, text_of(comparison->glob), folder, text_of(below)) : GLOBS_APART;
}

enum glob_overlap path_glob_overlap(struct text glob, const struct glob_subject *subject, struct text below) {
  struct comparison comparison;
  if (!start_comparison(&comparison, glob, subject)) return GLOBS_APART;
  char *comparable_below = comparable(below, subject);
  enum glob_overlap by_own_name = overlap_in(&comparison, comparison.file, comparable_below);
  enum glob_overlap by_public_name = overlap_in(&comparison, comparison.public_name, comparable_below);
  free(comparable_below);
  end_comparison(&comparison);
  return by_own_name > by_public_name ? by_own_name : by_public_name;
}

bool path_glob_takes_any_below(struct text glob, const struct glob_subject *subject) {
  return path_glob_overlap(glob, subject, TEXT("**")) != GLOBS_APART;
}

/* The names that the glob starts with, up to the first that has a wildcard. The caller owns them. */
static char *literal_start(struct text glob) {
  struct text start = {glob.data, 0};
  for (struct text name; text_split(&glob, '/', &name) && !text_has_any(name, "*?[{\\");)
    start.size = (size_t)(name.data + name.size - start.data);
  return text_copy(start);
}

static bool is_below(const char *folder, const char *path) {
  const char *below = folder ? path_inside(folder, path) : NULL;
  return below && below[0];
}

bool path_glob_names_place_below(struct text glob, const struct glob_subject *subject) {
  struct comparison comparison;
  if (!start_comparison(&comparison, glob, subject)) return false;
  char *start = literal_start(text_of(comparison.glob));
  char *place = path_resolve(comparison.root, start);
  bool names_place = is_below(comparison.file, place) || is_below(comparison.public_name, place);
  free(place);
  free(start);
  end_comparison(&comparison);
  return names_place;
}

struct findings {
  bool included, excluded, has_inclusions, has_exclusions;
};

static struct findings try_each(const struct json *globs, const struct glob_subject *subject, glob_test *includes,
                                glob_test *excludes) {
  struct buffer scratch = {0};
  struct findings found = {0};
  SHAPE_EACH_STRING(item, globs) {
    struct text glob = json_text(item, &scratch);
    if (text_starts_with(glob, "!")) {
      found.has_exclusions = true;
      found.excluded = found.excluded || excludes(text_after(glob, 1), subject);
    } else {
      found.has_inclusions = true;
      found.included = found.included || includes(glob, subject);
    }
  }
  buffer_free(&scratch);
  return found;
}

bool path_globs_take(const struct json *globs, const struct glob_subject *subject, glob_test *includes,
                     glob_test *excludes) {
  struct findings found = try_each(globs, subject, includes, excludes);
  return found.included && !found.excluded;
}

bool path_globs_select(const struct json *globs, const struct glob_subject *subject, glob_test *includes,
                       glob_test *excludes) {
  struct findings found = try_each(globs, subject, includes, excludes);
  bool only_excludes = found.has_exclusions && !found.has_inclusions;
  return (found.included || only_excludes) && !found.excluded;
}
