/* A pack's job as JSON. It is all that the pack's process knows, so that it holds nothing of any other handler's. */
#pragma once

#include "handler/job.h"

void job_message_write(struct buffer *out, const struct job *job);

/* Also sets the environment variables that the pack is granted. The job points into `text`. */
bool job_message_read(struct text text, struct job *job);
