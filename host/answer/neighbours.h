/* Keeps one scripts directory's `allow` from covering what another did to the same call at the same moment.
 *
 * The client takes an `allow` from any hook, unless another asks or refuses. A rewrite, a failure that only warns, and
 * a question on PermissionRequest do neither. So each run that approves, or that objects in one of those ways, appends
 * a line to a file of the session and reads the lines before it. The later of two gives way, and neither has to wait
 * for the other or to know that it exists. */
#pragma once

#include "answer/merging.h"

/* Makes such an objection into a question or a refusal, if another directory has approved the call already. */
void neighbours_note_objection(const struct merging *merging);

/* Withdraws an approval if another directory has objected already. The answer must have been fitted to the client. */
void neighbours_note_approval(const struct merging *merging);
