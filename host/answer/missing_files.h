/* Tells the user when the scripts directory has lost files. A usual tool call does not look for them, so that it costs
 * nothing more: they are found when a starter script has to stand in, and at the start and end of each turn. */
#pragma once

#include "answer/merging.h"

/* With `may_write`, it also notes the handlers that are new. */
void missing_files_tell(struct merging *merging, const struct job *job, bool may_write);
