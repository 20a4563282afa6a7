/* Tells the user, when a session starts, of handlers that no event will ever reach, and of handlers that are gone. */
#pragma once

#include "answer/merging.h"

/* Only a loss is told on other events, or for a directory that is run by hand. `event_given` says that the command line
 * named the event, as that of a registration does. */
void unregistered_tell(struct merging *merging, bool event_given);
