/* Finds the scripts directory that a registration means.
 *
 * Claude Code loads the local settings of a repository's main checkout for a session in any of its folders and
 * worktrees, but fills in CLAUDE_PROJECT_DIR with the folder where the session started. The path that we are given may
 * then lead nowhere, or to somebody else's scripts. The settings files tell whose registration it is. */
#pragma once

struct location {
  const char *directory;

  /* Both are NULL where the directory is the one that was given. */
  const char *registered_in; /* the checkout that holds the directory */
  const char *project;       /* the same, or the worktree of it in which the session started */
};

/* Corrects a location that holds only the directory from the command line, for a registration under `event`. */
void locate(struct location *location, const char *event);
