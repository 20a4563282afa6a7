#include "worker/path_key.h"

#include "base/glob.h"
#include "base/path.h"
#include "base/repository.h"
#include "json/shape.h"

#include <stdlib.h>

/* One spelling of a file, and the folders that globs start from, spelt the same way. */
struct spelling {
  char *file, *project, *home;
};

static bool glob_takes(struct text glob, const struct spelling *spelling) {
  if (text_starts_with(glob, "/")) return glob_match(glob, text_of(spelling->file));
  bool from_home = text_starts_with(glob, "~/");
  const char *folder = from_home ? spelling->home : spelling->project;
  const char *below = folder ? path_inside(folder, spelling->file) : NULL;
  return below && glob_match(text_after(glob, from_home ? 2 : 0), text_of(below));
}

/* An exclusion wins wherever it stands. A list of nothing but exclusions takes all the rest. */
static bool globs_take(const struct json *globs, const struct spelling *spelling) {
  struct buffer scratch = {0};
  bool included = false, excluded = false, only_exclusions = true;
  SHAPE_EACH_STRING(item, globs) {
    struct text glob = json_text(item, &scratch);
    bool excludes = text_starts_with(glob, "!"), takes = glob_takes(text_after(glob, excludes), spelling);
    if (excludes)
      excluded = excluded || takes;
    else
      included = included || takes, only_exclusions = false;
  }
  buffer_free(&scratch);
  return !excluded && (included || only_exclusions);
}

static char *as_written(const char *path) { return path_resolve("/", path); }

static struct spelling spell(char *(*form)(const char *), const char *file, const char *project) {
  return (struct spelling){form(file), form(project), path_home() ? form(path_home()) : NULL};
}

static void forget(struct spelling *spelling) {
  free(spelling->file);
  free(spelling->project);
  free(spelling->home);
}

/* How many of the file's two spellings the globs take. */
static size_t spellings_taken(const struct json *globs, const char *file, const char *main_project) {
  char *worktree = repository_worktree(main_project, file);
  const char *project = worktree ? worktree : main_project;
  struct spelling written = spell(as_written, file, project), real = spell(path_real, file, project);
  /* Where the project itself lies behind a link, either of its names may start the file's. */
  if (!path_inside(written.project, written.file) && path_inside(real.project, written.file)) {
    free(written.project);
    written.project = text_copy(text_of(real.project));
  }
  size_t taken = (size_t)globs_take(globs, &written) + globs_take(globs, &real);
  forget(&written);
  forget(&real);
  free(worktree);
  return taken;
}

enum coverage path_key_coverage(const struct json *globs, struct call *call) {
  struct touched touched = {0};
  call_touched(call, &touched);
  size_t taken = 0, spellings = 2 * touched.count;
  for (size_t i = 0; i < touched.count; i++) taken += spellings_taken(globs, touched.paths[i], call_main_project(call));
  touched_free(&touched);
  return !taken ? COVERS_NOTHING : taken < spellings ? COVERS_PART : COVERS_ALL;
}
