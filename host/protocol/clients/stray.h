/* Cursor and Copilot CLI run what is registered for Claude Code, mostly without its arguments. No handler can be relied
 * on there, so luahook stops nothing, and says so. */
#pragma once

#include "protocol/clients/client.h"

/* Whether an event that did come with the arguments is such an agent's. */
bool stray_is(const struct json *event);

void stray_answer(const struct json *event, struct output *output);
