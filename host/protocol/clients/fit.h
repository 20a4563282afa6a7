/* Makes an answer one that the client can say. Where it cannot, the safe side is taken and the loss is noted. */
#pragma once

#include "protocol/clients/client.h"

void fit_answer(struct fitting *fitting);

/* Refuses the call, and tells the model what the handlers wanted in its place. `limit` says what the client lacks. */
void fit_refuse_rewrite(struct fitting *fitting, const char *limit);
