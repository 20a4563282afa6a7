/* A handler may start the client, which fires the hook again. The environment tells that nested run whom to skip. */
#pragma once

#include "dispatch/handler.h"

/* Marks `handler` as running, for the programs that it starts. False if an outer run has already marked it. */
bool nesting_enter(const struct handler *handler);
