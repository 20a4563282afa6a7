/* Tells the user, when a session starts, of handlers that no event will ever reach. */
#pragma once

#include "supervisor/merging.h"

/* Does nothing on other events, or for a directory that is run by hand. `event_given` says that the command line named
 * the event, as that of a registration does. */
void unheard_tell(struct merging *merging, bool event_given);
