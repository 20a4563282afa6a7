#include "worker/path_key.h"

#include "base/glob.h"
#include "base/memory.h"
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

/* An exclusion wins wherever it stands. A list of nothing but exclusions takes all the rest, and an empty one
 * takes nothing. */
static bool globs_take(const struct json *globs, const struct spelling *spelling) {
  struct buffer scratch = {0};
  bool included = false, excluded = false, has_exclusions = false, has_inclusions = false;
  SHAPE_EACH_STRING(item, globs) {
    struct text glob = json_text(item, &scratch);
    bool excludes = text_starts_with(glob, "!"), takes = glob_takes(text_after(glob, excludes), spelling);
    if (excludes)
      excluded = excluded || takes, has_exclusions = true;
    else
      included = included || takes, has_inclusions = true;
  }
  buffer_free(&scratch);
  return !excluded && (included || (has_exclusions && !has_inclusions));
}

static char *as_written(const char *path) { return path_resolve("/", path); }

static struct spelling spell(char *(*form)(const char *), const char *file, const char *project) {
  return (struct spelling){form(file), form(project), path_home() ? form(path_home()) : NULL};
}

/* Two for each file that the call touches: as written, and with links resolved. */
static struct {
  struct spelling *all;
  size_t count;
  bool known;
  unsigned revision;
} spellings;

static void add_spellings(const char *file, const char *main_project) {
  char *worktree = repository_worktree(main_project, file);
  const char *project = worktree ? worktree : main_project;
  struct spelling both[] = {spell(as_written, file, project), spell(path_real, file, project)};
  /* Where the project itself lies behind a link, either of its names may start the file's. */
  if (!path_inside(both[0].project, both[0].file) && path_inside(both[1].project, both[0].file))
    both[0].project = both[1].project;
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    spellings.all = memory_extend(spellings.all, spellings.count, sizeof *spellings.all);
    spellings.all[spellings.count++] = both[i];
  }
  free(worktree);
}

void path_key_prepare(struct call *call) {
  if (spellings.known && spellings.revision == call->revision) return;
  spellings.known = true;
  spellings.revision = call->revision;
  spellings.count = 0;
  struct touched touched = {0};
  call_touched(call, &touched);
  for (size_t i = 0; i < touched.count; i++) add_spellings(touched.paths[i], call_main_project(call));
  touched_free(&touched);
}

enum coverage path_key_coverage(const struct json *globs, struct call *call) {
  path_key_prepare(call);
  size_t taken = 0;
  for (size_t i = 0; i < spellings.count; i++) taken += globs_take(globs, &spellings.all[i]);
  return !taken ? COVERS_NOTHING : taken < spellings.count ? COVERS_PART : COVERS_ALL;
}
