/* Matches a handler's globs against the paths that a call touches. A handler runs if they take any of these, and may
 * approve the call only if they take all that it can reach. */
#include "worker/path_key.h"

#include "base/glob.h"
#include "os/path.h"
#include "worker/path_search.h"
#include "worker/path_subjects.h"

#include <stdlib.h>
#include <string.h>

/* Whether the search's own glob asks for files that `glob` takes. One that is too large to compare may. */
static bool is_searched_for(struct text glob, const struct glob_subject *subject) {
  struct text filter = text_of(subject->filter);
  return glob_problem(filter) || path_glob_overlap(glob, subject, filter) == GLOBS_SHARE_NAME;
}

static bool takes_file_or_whole_search(struct text glob, const struct glob_subject *subject) {
  if (path_glob_takes_file(glob, subject)) return true;
  char *pattern = path_resolve(subject->file, subject->filter);
  struct glob_subject searched = *subject;
  searched.file = pattern;
  bool takes = path_glob_takes_file(glob, &searched);
  free(pattern);
  return takes;
}

static enum coverage coverage_of(const struct json *globs, const struct glob_subject *subject, bool recursive) {
  if (path_globs_select(globs, subject, path_glob_takes_file, path_glob_takes_file)) {
    if (!recursive) return COVERS_ALL;
    bool takes_all = path_globs_select(globs, subject, path_glob_takes_all_below, path_glob_takes_any_below);
    return takes_all ? COVERS_ALL : COVERS_PART;
  }
  if (!subject->filter) return COVERS_NOTHING;
  return path_globs_select(globs, subject, is_searched_for, takes_file_or_whole_search) ? COVERS_PART : COVERS_NOTHING;
}

static enum coverage joined(enum coverage first, enum coverage second) { return first == second ? first : COVERS_PART; }

void path_key_prepare(struct call *call) { path_subjects_of(call); }

enum coverage path_key_coverage(const struct json *globs, struct call *call) {
  const struct path_subjects *subjects = path_subjects_of(call);
  enum coverage whole = COVERS_NOTHING;
  for (size_t i = 0; i < subjects->count; i++) {
    const struct path_subject *subject = &subjects->all[i];
    enum coverage written = coverage_of(globs, &subject->written, subject->recursive);
    enum coverage both = joined(written, coverage_of(globs, &subject->real, subject->recursive));
    whole = i == 0 ? both : joined(whole, both);
  }
  return whole == COVERS_ALL && subjects->does_more ? COVERS_PART : whole;
}

static enum coverage effect_coverage_of(const struct json *globs, const struct glob_subject *subject,
                                        const struct effect *effect, bool sees_disk) {
  enum coverage coverage = coverage_of(globs, subject, effect->recursive);
  if (coverage != COVERS_NOTHING || !effect->recursive) return coverage;
  if (!path_globs_select(globs, subject, path_glob_takes_any_below, path_glob_takes_all_below)) return COVERS_NOTHING;
  if (!sees_disk) return COVERS_PART;
  const struct json *names = json_get(effect->fields, "names");
  /* This needs no look at the disk, so it holds after a deletion too. */
  if (!names && path_globs_select(globs, subject, path_glob_names_place_below, path_glob_takes_all_below))
    return COVERS_PART;
  return path_search_finds(globs, subject, names) ? COVERS_PART : COVERS_NOTHING;
}

enum coverage path_key_effect_coverage(const struct json *globs, struct call *call, const struct effect *effect,
                                       bool sees_disk) {
  if (!effect->path.size) return COVERS_NOTHING;
  struct path_subject subject = path_subject_for(effect->path.data, call_main_project(call));
  enum coverage written = effect_coverage_of(globs, &subject.written, effect, sees_disk);
  bool has_links = strcmp(subject.written.file, subject.real.file) != 0 ||
                   strcmp(subject.written.project, subject.real.project) != 0;
  return has_links ? joined(written, effect_coverage_of(globs, &subject.real, effect, sees_disk)) : written;
}
