/* Keeps the refusals and questions that `luahook why` shows. They quote the call, which may hold a secret, so
 * `luahook.why` redacts and cuts each one first. That is Lua, and so it runs in a process of its own. */
#pragma once

#include "handler/job.h"
#include "protocol/answer.h"

/* Does nothing unless the answer asks or refuses. A failure here loses the record, and leaves the answer as it is. */
void why_record(const struct directory *directory, const struct job *job, const struct answer *answer,
                microseconds deadline);
