/* Where luahook keeps things between runs. Paths belong to the caller, and are NULL where there is no home folder. */
#pragma once

#include "directory/directory.h"
#include "protocol/call.h"

/* Only the user may read what is stored. */
enum { STORAGE_MODE = 0600 };

/* `name` in luahook's own state folder. */
char *storage_path(const char *name);

/* `name` in the folder that this directory has for the call's session, or for its project. */
char *storage_session_path(const struct directory *directory, const struct call *call, const char *name);
char *storage_project_path(const struct directory *directory, struct call *call, const char *name);

/* Makes the session's folder for `path`, and takes the chance of a new one to remove those that have long been idle. */
void storage_prepare_session(const char *path);
