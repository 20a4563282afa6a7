/* Where luahook keeps things between runs. Paths belong to the caller, and are NULL where there is no home folder. */
#pragma once

#include "directory/directory.h"
#include "protocol/call.h"

/* Only the user may read what is stored. */
enum { STORAGE_MODE = 0600 };

/* `name` in luahook's own state folder. */
char *storage_path(const char *name);

/* Why nothing can be stored in that folder, or NULL. */
const char *storage_problem(void);

/* `name` in the folder that this directory has for the call's session, or for its project. All worktrees of
 * a repository share these folders, and they follow a project that is renamed. */
char *storage_session_path(const struct directory *directory, const struct call *call, const char *name);
char *storage_project_path(const struct directory *directory, struct call *call, const char *name);

/* `name` in a folder below `kind` that all directories share for the call's session. */
char *storage_shared_session_path(const char *kind, const struct call *call, struct text name);

/* Makes the project's folder for `path`, such that it follows a rename from now on. */
void storage_prepare_project(const struct directory *directory, struct call *call, const char *path);

/* Where release 0.1.0 kept that file. It differs only in a worktree, which had folders of its own. */
char *storage_worktree_path(const struct directory *directory, struct call *call, bool of_session, const char *name);

/* Counts a session's file as used, so that the session does not expire. */
void storage_renew(const char *path);

/* Removes the sessions that have long been idle, among those beside the one that holds `path`. */
void storage_remove_idle_sessions(const char *path);

/* Makes the session's folder for `path`, and takes the chance of a new one to remove those that have long been idle. */
void storage_prepare_session(const char *path);
