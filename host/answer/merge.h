/* Makes one answer of all that the handlers said, and of all that failed. */
#pragma once

#include "answer/merging.h"

/* `merging` has its directory, call, answer and notes. `unreadable` says why there is no event, or is empty. */
void merge_job(struct merging *merging, const struct job *job, struct text unreadable);
