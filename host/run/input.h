/* The event on stdin. */
#pragma once

#include "os/clock.h"
#include "json/value.h"

/* Returns as soon as the object ends, whether or not stdin does. NULL puts the cause in `problem`. */
const struct json *input_read(microseconds deadline, struct buffer *problem);
