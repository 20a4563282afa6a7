/* Matches a handler's globs against the paths that a call touches. A handler runs if they take any of these, and may
 * approve the call only if they take all that it can reach. */
#include "worker/path_key.h"

#include "base/glob.h"
#include "base/glob_overlap.h"
#include "base/memory.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/repository.h"
#include "json/shape.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES_LOOKED_AT = 100000 };

/* One spelling of a file, and the folders that globs start from, spelt the same way. */
struct spelling {
  char *file, *project, *home;
  bool recursive;     /* all below it is meant */
  const char *filter; /* NULL, or the glob that narrows that */
};

/* A glob of the key, and the folder that it starts from. That is NULL where there is no home folder. */
struct rooted_glob {
  const char *folder;
  struct text glob;
};

static struct rooted_glob root_of(struct text glob, const struct spelling *spelling) {
  if (text_starts_with(glob, "/")) return (struct rooted_glob){"/", text_after(glob, 1)};
  if (text_starts_with(glob, "~/")) return (struct rooted_glob){spelling->home, text_after(glob, 2)};
  return (struct rooted_glob){spelling->project, glob};
}

static bool takes_file(struct text glob, const struct spelling *spelling) {
  if (text_starts_with(glob, "/")) return glob_match(glob, text_of(spelling->file));
  struct rooted_glob rooted = root_of(glob, spelling);
  const char *below = rooted.folder ? path_inside(rooted.folder, spelling->file) : NULL;
  return below && glob_match(rooted.glob, text_of(below));
}

static bool alternative_takes_all_below(struct text glob, void *spelling) {
  bool ends_in_slash = glob.size && glob.data[glob.size - 1] == '/';
  bool ends_in_any_depth = text_is(glob, "**") || (glob.size >= 3 && text_is(text_after(glob, glob.size - 3), "/**"));
  return (ends_in_slash || ends_in_any_depth) && takes_file(glob, spelling);
}

static bool takes_all_below(struct text glob, const struct spelling *spelling) {
  return glob_expand(glob, alternative_takes_all_below, (void *)spelling);
}

static enum glob_overlap overlap_below(struct text glob, const struct spelling *spelling, struct text below) {
  struct rooted_glob rooted = root_of(glob, spelling);
  return rooted.folder ? glob_overlap(rooted.folder, rooted.glob, spelling->file, below) : GLOBS_APART;
}

static bool takes_any_below(struct text glob, const struct spelling *spelling) {
  return overlap_below(glob, spelling, TEXT("**")) != GLOBS_APART;
}

/* Whether the search's own glob asks for files that `glob` takes. One that is too large to compare may. */
static bool is_searched_for(struct text glob, const struct spelling *spelling) {
  struct text filter = text_of(spelling->filter);
  return glob_problem(filter) || overlap_below(glob, spelling, filter) == GLOBS_SHARE_NAME;
}

static bool takes_whole_search(struct text glob, const struct spelling *spelling) {
  struct spelling searched = *spelling;
  searched.file = path_resolve(spelling->file, spelling->filter);
  bool takes = takes_file(glob, &searched);
  free(searched.file);
  return takes;
}

typedef bool glob_test(struct text glob, const struct spelling *spelling);

/* An exclusion wins wherever it stands. A list of nothing but exclusions takes all the rest, and an empty one
 * takes nothing. */
static bool globs_take(const struct json *globs, const struct spelling *spelling, glob_test *includes,
                       glob_test *excludes) {
  struct buffer scratch = {0};
  bool included = false, excluded = false, has_exclusions = false, has_inclusions = false;
  SHAPE_EACH_STRING(item, globs) {
    struct text glob = json_text(item, &scratch);
    if (text_starts_with(glob, "!")) {
      has_exclusions = true;
      excluded = excluded || excludes(text_after(glob, 1), spelling);
    } else {
      has_inclusions = true;
      included = included || includes(glob, spelling);
    }
  }
  buffer_free(&scratch);
  return !excluded && (included || (has_exclusions && !has_inclusions));
}

static bool takes_file_or_search(struct text glob, const struct spelling *spelling) {
  return takes_file(glob, spelling) || takes_whole_search(glob, spelling);
}

static enum coverage coverage_of(const struct json *globs, const struct spelling *spelling) {
  if (globs_take(globs, spelling, takes_file, takes_file)) {
    if (!spelling->recursive) return COVERS_ALL;
    return globs_take(globs, spelling, takes_all_below, takes_any_below) ? COVERS_ALL : COVERS_PART;
  }
  if (spelling->filter && globs_take(globs, spelling, is_searched_for, takes_file_or_search)) return COVERS_PART;
  return COVERS_NOTHING;
}

static char *as_written(const char *path) { return path_resolve("/", path); }

static struct spelling spell(char *(*form)(const char *), const char *file, const char *project) {
  return (struct spelling){form(file), form(project), path_home() ? form(path_home()) : NULL};
}

/* Two for each file that the call touches: as written, and with links resolved. */
static struct {
  struct spelling *all;
  size_t count;
  bool does_more; /* than touch these */
  bool known;
  unsigned revision;
} spellings;

static bool is_plain_file(const char *path) {
  struct file_info status;
  return !file_status(path, &status) && status.type == ENTRY_FILE;
}

/* Fills in the file as written, and with its links resolved. */
static void spell_both_ways(const char *file, const char *main_project, struct spelling both[2]) {
  char *worktree = repository_worktree(main_project, file);
  const char *project = worktree ? worktree : main_project;
  both[0] = spell(as_written, file, project);
  both[1] = spell(path_real, file, project);
  /* Where the project itself lies behind a link, either of its names may start the file's. */
  if (!path_inside(both[0].project, both[0].file) && path_inside(both[1].project, both[0].file))
    both[0].project = both[1].project;
  free(worktree);
}

static void add_spellings(const struct tool_path *touched, const char *main_project) {
  const char *file = touched->path;
  struct spelling both[2];
  spell_both_ways(file, main_project, both);
  bool recursive = touched->recursive && !is_plain_file(file);
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    both[i].recursive = recursive;
    both[i].filter = recursive && touched->glob ? text_copy(text_of(touched->glob)) : NULL;
    spellings.all = memory_extend(spellings.all, spellings.count, sizeof *spellings.all);
    spellings.all[spellings.count++] = both[i];
  }
}

void path_key_prepare(struct call *call) {
  if (spellings.known && spellings.revision == call->revision) return;
  spellings.known = true;
  spellings.revision = call->revision;
  spellings.count = 0;
  struct tool_use uses[] = {call_use(call), call_original_use(call)};
  spellings.does_more = call->tool[0] && (!uses[0].complete || uses[0].sends || uses[0].destroys);
  for (size_t i = 0; i < COUNT_OF(uses); i++) {
    for (size_t j = 0; j < uses[i].path_count; j++) add_spellings(&uses[i].paths[j], call_main_project(call));
    tool_use_free(&uses[i]);
  }
}

enum coverage path_key_coverage(const struct json *globs, struct call *call) {
  path_key_prepare(call);
  bool takes_any = false, takes_all = !spellings.does_more;
  for (size_t i = 0; i < spellings.count; i++) {
    enum coverage coverage = coverage_of(globs, &spellings.all[i]);
    if (coverage != COVERS_NOTHING) takes_any = true;
    if (coverage != COVERS_ALL) takes_all = false;
  }
  if (!takes_any) return COVERS_NOTHING;
  return takes_all ? COVERS_ALL : COVERS_PART;
}

/* A look on the disk for a file below a folder that the globs take. */
struct search {
  const struct json *globs, *names;
  struct spelling spelling; /* of the folder that is being listed */
  int *names_left;
  bool found;
};

static bool has_wanted_name(const struct json *names, const char *name) {
  struct buffer scratch = {0};
  bool wanted = !names;
  JSON_EACH_ITEM(glob, names) wanted = wanted || glob_match(json_text(glob, &scratch), text_of(name));
  buffer_free(&scratch);
  return wanted;
}

static bool look_at(const char *name, void *context) {
  struct search *search = context;
  struct search below = *search;
  below.spelling.file = path_child(search->spelling.file, name);
  if (has_wanted_name(search->names, name)) {
    below.found = globs_take(search->globs, &below.spelling, takes_file, takes_file);
    below.names = NULL; /* A folder that is picked goes with all that it holds. */
  }
  /* A folder that is too large to look through may hold anything. */
  if (--*search->names_left < 0) below.found = true;
  bool may_hold_one = !below.found && globs_take(search->globs, &below.spelling, takes_any_below, takes_all_below);
  if (may_hold_one && entry_type_of(below.spelling.file) == ENTRY_FOLDER)
    folder_visit(below.spelling.file, look_at, &below);
  free(below.spelling.file);
  search->found = below.found;
  return !search->found;
}

static bool holds_match(const struct json *globs, const struct spelling *folder, const struct json *names) {
  int names_left = MOST_NAMES_LOOKED_AT;
  struct search search = {globs, names, *folder, &names_left};
  folder_visit(folder->file, look_at, &search);
  return search.found;
}

/* Whether the glob spells out a place below the folder, as one that starts with `gen/` does. That needs no look at the
 * disk, so it holds after a deletion too. */
static bool names_place_below(struct text glob, const struct spelling *spelling) {
  struct rooted_glob rooted = root_of(glob, spelling);
  struct text fixed = {rooted.glob.data, 0};
  for (struct text name; text_split(&rooted.glob, '/', &name) && !text_has_any(name, "*?[{\\");)
    fixed.size = (size_t)(name.data + name.size - fixed.data);
  if (!rooted.folder) return false;
  char *start = text_copy(fixed), *place = path_resolve(rooted.folder, start);
  const char *below = path_inside(spelling->file, place);
  bool is_below = below && below[0];
  free(place);
  free(start);
  return is_below;
}

static enum coverage effect_coverage_of(const struct json *globs, const struct spelling *spelling,
                                        const struct effect *effect, bool sees_disk) {
  enum coverage coverage = coverage_of(globs, spelling);
  if (coverage != COVERS_NOTHING || !effect->recursive) return coverage;
  if (!globs_take(globs, spelling, takes_any_below, takes_all_below)) return COVERS_NOTHING;
  const struct json *names = json_get(effect->fields, "names");
  if (!sees_disk || (!names && globs_take(globs, spelling, names_place_below, takes_all_below))) return COVERS_PART;
  return holds_match(globs, spelling, names) ? COVERS_PART : COVERS_NOTHING;
}

enum coverage path_key_effect_coverage(const struct json *globs, struct call *call, const struct effect *effect,
                                       bool sees_disk) {
  if (!effect->path.size) return COVERS_NOTHING;
  struct spelling both[2];
  spell_both_ways(effect->path.data, call_main_project(call), both);
  both[0].recursive = both[1].recursive = effect->recursive;
  enum coverage written = effect_coverage_of(globs, &both[0], effect, sees_disk);
  bool has_links = strcmp(both[0].file, both[1].file) != 0 || strcmp(both[0].project, both[1].project) != 0;
  enum coverage real = has_links ? effect_coverage_of(globs, &both[1], effect, sees_disk) : written;
  return written == real ? written : COVERS_PART;
}
