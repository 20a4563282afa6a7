/* One answer for a call that handlers saw in parts. */
#pragma once

#include "protocol/answer.h"

/* The strongest decision stands, and an approval only where every part has one. Repeated text is kept once. */
void join_answers(struct answer *whole, const struct answer *part, const struct event_type *type);
