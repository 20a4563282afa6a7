/* Versions of luahook and of the clients: numbers with one character between them, as in 0.2.0 or 2-1-358. */
#pragma once

#include <stdbool.h>

/* A missing number counts as 0, and whatever follows the third is ignored. */
bool version_is_older(const char *version, const char *other);

/* Whether it is one to three numbers with dots between them, and nothing else. */
bool version_is_valid(const char *version);
