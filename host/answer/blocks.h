/* `max_blocks`: how often one handler may keep one agent going on one prompt. */
#pragma once

#include "answer/merging.h"

/* Counts one more block. False, with a message for the user, where the handler has used up its blocks. */
bool blocks_take(struct merging *merging, const struct handler *handler);
