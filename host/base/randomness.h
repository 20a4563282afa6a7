/* Tells text that a random generator made from text that people wrote, by its pairs of adjacent characters. */
#pragma once

#include "base/text.h"

/* No shorter text has a random part. */
enum { SHORTEST_RANDOM_TEXT = 12 };

/* Whether some part of the text looks random. Whatever holds such a text also has such a part, so one pass over a
 * tool's output shows whether it can hold any secret at all. */
bool text_has_random_part(struct text text);
