/* Whole events, kept for `luahook replay`. They hold secrets, so only where luahook.json has `"record": true`. */
#pragma once

#include "directory/directory.h"
#include "protocol/call.h"

/* `log_lines` are those of this run, which hold the verdicts. */
void record_event(const struct directory *directory, struct call *call, struct text log_lines);
