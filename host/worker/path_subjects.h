/* The files that the `path` key is tried on. Each counts twice: as it is written, and with its links resolved. */
#pragma once

#include "directory/path_glob.h"
#include "protocol/call.h"

struct path_subject {
  struct glob_subject written, real;
  bool recursive; /* all below it is meant */
};

struct path_subjects {
  struct path_subject *all;
  size_t count;
  bool does_more; /* than touch these */
};

/* In another worktree of the project, globs start from that worktree. */
struct path_subject path_subject_for(const char *file, const char *main_project);

/* Those of the tool's input, as it came and as it has been rewritten. The disk is looked at once for each rewrite. */
const struct path_subjects *path_subjects_of(struct call *call);
