#include "directory/locate.h"

#include "directory/registered.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"
#include "os/repository.h"

#include <stdlib.h>
#include <string.h>

struct search {
  const char *event;
  const char *start; /* the folder in which the session started */
  const char *given; /* the directory from the command line, which lies below `start` */
};

/* Anyone can make a repository in a folder such as /tmp, above other people's projects. */
static bool has_trusted_owner(const char *checkout, const char *start) {
  char *path = path_child(checkout, LOCAL_SETTINGS);
  struct file_info settings, folder;
  bool exists = !file_status(path, &settings);
  free(path);
  if (!exists) return false;
  if (settings.owner == environment_user()) return true;
  return !file_status(start, &folder) && settings.owner == folder.owner;
}

static bool checkout_registers(const struct search *search, const char *checkout) {
  if (!has_trusted_owner(checkout, search->start)) return false;
  struct registrations registrations = {.project = search->start};
  registrations_add(&registrations, checkout, LOCAL_SETTINGS);
  return registrations_run_from_project(&registrations, search->event, search->given);
}

static bool start_registers(const struct search *search) {
  struct registrations registrations = {.project = search->start};
  registrations_add_usual(&registrations);
  return registrations_run(&registrations, search->event, search->given);
}

static bool is_top(const struct search *search, const struct repository *repository) {
  char *start = path_real(search->start);
  bool same = strcmp(start, repository->root) == 0;
  free(start);
  return same;
}

/* A subfolder with scripts and a registration of its own is a project of its own. A worktree is not: its files are
 * those of whichever branch is checked out there. */
static const char *find_checkout(const struct search *search, const struct repository *repository) {
  bool exists = file_exists(search->given);
  bool at_top = is_top(search, repository);
  if (exists && !at_top && start_registers(search)) return NULL;
  const char *main_root = repository_main_root(repository);
  if (checkout_registers(search, main_root)) return main_root;
  /* The settings are committed and the scripts are not, so only the main checkout has them. */
  bool is_linked = strcmp(main_root, repository->root) != 0;
  return !exists && at_top && is_linked && start_registers(search) ? main_root : NULL;
}

void locate(struct location *location, const char *event) {
  const char *named = getenv("CLAUDE_PROJECT_DIR");
  if (!named || named[0] != '/' || location->directory[0] != '/') return;
  struct search search = {event, path_resolve("/", named), path_resolve("/", location->directory)};
  const char *below = path_inside(search.start, search.given);
  struct repository repository;
  if (!below || repository_is_main_root(search.start) || !repository_find(search.start, &repository)) return;
  const char *checkout = find_checkout(&search, &repository);
  if (checkout) *location = (struct location){path_child(checkout, below), checkout, repository.root};
}
