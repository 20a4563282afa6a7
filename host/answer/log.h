/* The user's log: a JSON line for each handler that ran, failed or printed. It holds nothing of the event's payload. */
#pragma once

#include "handler/job.h"

#define LOG_FILE "log.jsonl"
#define OLDER_LOG_FILE "log.1.jsonl"

/* Writes the run's lines. With `in_full` there is one for every handler, with its keys and why it was skipped. */
void log_describe(struct buffer *out, const struct directory *directory, const struct job *job, struct text unreadable,
                  bool in_full);

/* Appends to a file in the state folder. Once that is full, it replaces the file named `older`. */
void log_append(const char *name, const char *older, struct text lines);
