#include "directory/path_grants.h"

#include "base/memory.h"
#include "directory/path_glob.h"
#include "os/path.h"

/* A process's environment and descriptors can be read through these. */
static bool is_never_granted(const char *path) {
  static const char *const folders[] = {"/proc", "/sys", "/dev"};
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    if (path_inside(folders[i], path)) return true;
  return false;
}

/* A broker serves one pack in one project, so their links are resolved once. */
static struct glob_subject subject_for(const char *project, const char *path) {
  static const char *real_project, *real_home;
  if (!real_project) {
    real_project = path_real(project);
    real_home = path_home() ? path_real(path_home()) : NULL;
  }
  return path_glob_subject(path, real_project, real_home);
}

static const struct json *globs_of(const struct directory *pack, const char *kind) {
  return json_get(json_get(pack->config, "grants"), kind);
}

/* A bare `/` or `~/` means nothing in a grant. A pack that wants that much has to spell it out. */
static bool takes_file(struct text glob, const struct glob_subject *subject) {
  return path_glob_below_root(glob).size && path_glob_takes_file(glob, subject);
}

static bool takes_something_below(struct text glob, const struct glob_subject *subject) {
  return path_glob_below_root(glob).size && path_glob_overlap(glob, subject, TEXT("*/**")) != GLOBS_APART;
}

static bool takes_nothing(struct text glob, const struct glob_subject *subject) {
  (void)glob, (void)subject;
  return false;
}

bool path_grants_cover(const struct directory *pack, const char *kind, const char *project, const char *file) {
  struct glob_subject subject = subject_for(project, file);
  return !is_never_granted(file) && path_globs_take(globs_of(pack, kind), &subject, takes_file, takes_file);
}

bool path_grants_lead_through(const struct directory *pack, const char *project, const char *folder) {
  struct glob_subject subject = subject_for(project, folder);
  if (is_never_granted(folder)) return false;
  return path_globs_take(globs_of(pack, "read"), &subject, takes_something_below, takes_nothing);
}
