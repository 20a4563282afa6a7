/* New versions of a tool's input or output. */
#pragma once

#include "protocol/call.h"
#include "protocol/reply.h"

/* What the reply's rewrite makes of `current`. NULL where the client would not take it, with the cause in `problem`. */
const struct json *rewrite_apply(const struct call *call, const struct json *current, const struct reply *reply,
                                 struct buffer *problem);

/* Writes the tool's output with all its text withheld, in the shape that the client demands. */
void rewrite_withhold(struct buffer *out, const struct call *call);
