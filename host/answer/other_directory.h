/* The user's scripts directory and the project's run side by side, in two processes that know nothing of each other.
 * This keeps them from giving two briefings, and has each sign its reasons. */
#pragma once

#include "handler/job.h"
#include "protocol/answer.h"

/* Whether the other directory is handling this event too. */
bool other_directory_is_running(const struct directory *directory, struct call *call);

/* At the start of a session, skips the user's briefing where the project has one. */
void other_directory_skip_briefing(struct job *job, const struct directory *directory);

/* Adds the directory's path to the reason for a refusal or a question, where the other one may have spoken too. */
void other_directory_sign_reason(struct answer *answer, const struct directory *directory, struct call *call);
