#include "os/repository.h"

#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

/* The real path of what the file `folder/name` points to after `prefix`, or NULL. */
static char *follow(const char *folder, const char *name, const char *prefix) {
  char *file = path_child(folder, name), *real = NULL;
  struct buffer content = {0};
  if (!file_read(file, PATH_SIZE_LIMIT, &content) && text_starts_with(buffer_text(&content), prefix)) {
    char *target = text_copy(text_trim(text_after(buffer_text(&content), strlen(prefix))));
    char *absolute = path_absolute(folder, target);
    real = path_real(absolute);
    free(absolute);
    free(target);
  }
  buffer_free(&content);
  free(file);
  return real;
}

bool repository_is_main_root(const char *folder) {
  char *head = path_child(folder, ".git/HEAD");
  bool exists = file_exists(head);
  free(head);
  return exists;
}

static char *git_folder_of(const char *root) {
  return repository_is_main_root(root) ? path_child(root, ".git") : follow(root, ".git", "gitdir:");
}

bool repository_find(const char *path, struct repository *repository) {
  char *root = path_real(path), *git;
  if (strlen(root) > PATH_SIZE_LIMIT) root[PATH_SIZE_LIMIT] = '\0'; /* nothing can be opened below that */
  while (!(git = git_folder_of(root)) && strcmp(root, "/") != 0) {
    char *last_slash = strrchr(root, '/');
    last_slash[last_slash == root] = '\0';
  }
  if (!git) {
    free(root);
    *repository = (struct repository){0};
    return false;
  }
  char *common = follow(git, "commondir", "");
  *repository = (struct repository){root, git, common ? common : path_real(git)};
  return true;
}

void repository_free(struct repository *repository) {
  free(repository->root);
  free(repository->git);
  free(repository->common);
  *repository = (struct repository){0};
}

char *repository_main_root(const struct repository *repository) {
  char *git = path_real(repository->git);
  bool is_linked = strcmp(git, repository->common) != 0;
  free(git);
  if (is_linked && strcmp(path_name(repository->common), ".git") == 0) return path_parent(repository->common);
  return text_copy(text_of(repository->root));
}

char *repository_in_main(const char *path) {
  char *real = path_real(path);
  struct repository repository;
  if (!repository_find(real, &repository)) return real;
  char *main_root = repository_main_root(&repository);
  char *in_main = path_child(main_root, path_inside(repository.root, real));
  free(main_root);
  free(real);
  repository_free(&repository);
  return in_main;
}

char *repository_worktree(const char *project, const char *path) {
  struct repository own = {0}, other = {0};
  char *worktree = NULL;
  if (repository_find(path, &other) && repository_find(project, &own) && strcmp(own.root, other.root) != 0 &&
      strcmp(own.common, other.common) == 0) {
    char *real_project = path_real(project);
    const char *below_root = path_inside(own.root, real_project);
    worktree = path_child(other.root, below_root ? below_root : "");
    free(real_project);
  }
  repository_free(&own);
  repository_free(&other);
  return worktree;
}
