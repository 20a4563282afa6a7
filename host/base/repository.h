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

/* The folder that stands for `project` in the other worktree of it that holds `path`, or NULL. The caller owns it. */
char *repository_worktree(const char *project, const char *path);
