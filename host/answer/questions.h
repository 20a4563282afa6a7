/* Keeps a question in force beyond the process that raised it. The client would let a PermissionRequest `allow`, or a
 * `defer`, from any scripts directory take the place of the dialog. So each call that was questioned, refused or failed
 * on leaves an empty file, and those two answers are given only for a call that has none. */
#pragma once

#include "answer/merging.h"

/* PermissionRequest has no `tool_use_id`, so a call is known by its session and its input, or its command if any. */
uint64_t questions_fingerprint(const struct call *call, const struct json *input);

/* Leaves the call's file, if it needs one. This must come before the client gets the answer. */
void questions_record(const struct merging *merging);

/* Changes a decision that could pass over a question. */
void questions_uphold(struct merging *merging);

/* Adds the member by which a line of the log links a rewritten call to the one that other directories judged. */
void questions_write_link(struct buffer *line, const struct call *call);
