/* Approvals combine: where one handler allows `git log` and another `head`, `git log | head` is approved. */
#pragma once

#include "handler/job.h"

/* Marks the handlers that each allow a part of the call, provided that together they leave none. */
void approvals_combine(struct job *job);
