/* The failure rule: what the client and the user are told when a handler, or the host's own input, fails. */
#pragma once

#include "answer/merging.h"

void failure_of_handler(struct merging *merging, const struct handler *handler);

/* Shows a message, unless the session has had the same one on this subject. */
void failure_tell_once(struct merging *merging, const char *subject, struct text message);

/* Shows what a helper had to say about the handler. */
void failure_warn(struct merging *merging, const struct handler *handler);

/* Only the first few failures of a run are spelt out. This says how many more there were. */
void failure_count_rest(struct merging *merging);

/* The directory, its luahook.json or the event is at fault. */
void failure_of_run(struct merging *merging, const char *subject, struct text cause);

/* Tells the user each line of `losses`, once a session. It follows merging, so it writes straight to the answer. */
void failure_to_say(struct merging *merging, struct text losses);

/* Withholds the tool's output if this handler, which did not get to judge it, may be the one that removes secrets. */
void failure_may_leak(struct merging *merging, const struct handler *handler);
