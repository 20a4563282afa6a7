/* A handler may start the client, which fires the hook again. The environment tells that nested run whom to skip. */
#pragma once

#include "handler/handler.h"

/* Marks `handler` as the one that is running, for the programs that this process starts. */
void nesting_mark(const struct handler *handler);

/* Whether an outer run has marked it. */
bool nesting_is_marked(const struct handler *handler);
