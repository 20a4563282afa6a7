/* The client's matchers: a list of exact names, or else an unanchored regex. */
#pragma once

#include "base/regex.h"
#include "protocol/call.h"

/* Whether `matcher` takes this call. A regex that is broken or hits a limit is REGEX_FAILED. */
enum regex_result matcher_test(struct text matcher, const struct call *call, struct buffer *problem);

/* Whether `matcher` picks the tool by its own name, and not as one of all tools or as a stand-in for Bash. */
bool matcher_names_tool(struct text matcher, const struct call *call);
