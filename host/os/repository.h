/* Where a git repository keeps itself, read from the disk without starting git. */
#pragma once

#include <stdbool.h>

/* Real paths. `common` differs from `git` only in a linked worktree. */
struct repository {
  char *root, *git, *common;
};

/* Finds the work tree that holds the absolute `path`, which need not exist. */
bool repository_find(const char *path, struct repository *repository);
void repository_free(struct repository *repository);

/* Whether `folder` is the top of a main checkout. It costs one system call. */
bool repository_is_main_root(const char *folder);

/* The top of the main checkout, or the work tree's own top where the repository is bare. The caller owns it. */
char *repository_main_root(const struct repository *repository);

/* The real path that stands for `path` in the main checkout. Outside a linked worktree, that is its own. The caller
 * owns it. */
char *repository_in_main(const char *path);

/* The folder that stands for `project` in the other worktree of it that holds `path`, or NULL. The caller owns it. */
char *repository_worktree(const char *project, const char *path);
