/* What handlers and their children print goes to a scratch file, which the worker and the supervisor share. */
#pragma once

#include "base/buffer.h"

/* Takes the start of what was written since the last call, and rewinds the file. */
void printed_take(int fd, struct buffer *out);
