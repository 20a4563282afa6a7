#include "worker/path_subjects.h"

#include "base/memory.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/repository.h"

#include <stdlib.h>

static char *as_written(const char *path) { return path_resolve("/", path); }

static struct glob_subject spell(char *(*form)(const char *), const char *file, const char *project) {
  return path_glob_subject(form(file), form(project), path_home() ? form(path_home()) : NULL);
}

struct path_subject path_subject_for(const char *file, const char *main_project) {
  char *worktree = repository_worktree(main_project, file);
  const char *project = worktree ? worktree : main_project;
  struct glob_subject written = spell(as_written, file, project);
  struct glob_subject real = spell(path_real, file, project);
  /* Where the project itself lies behind a link, either of its names may start the file's. */
  if (!path_inside(written.project, written.file) && path_inside(real.project, written.file))
    written.project = real.project;
  free(worktree);
  return (struct path_subject){written, real};
}

static void add_subject(struct path_subjects *subjects, const struct tool_path *touched, const char *main_project) {
  struct path_subject subject = path_subject_for(touched->path, main_project);
  subject.recursive = touched->recursive && entry_type_followed(touched->path) != ENTRY_FILE;
  if (subject.recursive && touched->glob) subject.written.filter = text_copy(text_of(touched->glob));
  subject.real.filter = subject.written.filter;
  subjects->all = memory_extend(subjects->all, subjects->count, sizeof *subjects->all);
  subjects->all[subjects->count++] = subject;
}

const struct path_subjects *path_subjects_of(struct call *call) {
  static struct path_subjects subjects;
  static bool is_known;
  static unsigned revision;
  if (is_known && revision == call->revision) return &subjects;
  is_known = true;
  revision = call->revision;
  subjects.count = 0;
  struct tool_use uses[] = {call_use(call), call_original_use(call)};
  subjects.does_more = call->tool[0] && (!uses[0].complete || uses[0].sends || uses[0].destroys);
  for (size_t i = 0; i < COUNT_OF(uses); i++) {
    for (size_t j = 0; j < uses[i].path_count; j++) add_subject(&subjects, &uses[i].paths[j], call_main_project(call));
    tool_use_free(&uses[i]);
  }
  return &subjects;
}
