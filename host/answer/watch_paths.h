/* `watchPaths`. The client replaces its whole list each time, so each handler's latest list is kept for the session. */
#pragma once

#include "answer/merging.h"

/* If any handler of the job gave a list, sets the answer's to the union of all that are kept. */
void watch_paths_merge(struct merging *merging, const struct job *job);
