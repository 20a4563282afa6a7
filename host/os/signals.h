/* The signals that luahook's processes get from the client and send to each other. */
#pragma once

#include "os/process.h"

enum signal_kind {
  SIGNAL_STOP_REQUEST, /* asks a process to end */
  SIGNAL_OVERDUE,      /* tells a worker that it is out of time, so that it says where it was */
  SIGNAL_CONTINUE,     /* wakes a process that was suspended */
  SIGNAL_KILL,
};

void signal_process(process_id process, enum signal_kind kind);
void signal_group(process_id group, enum signal_kind kind);

/* From now on this process calls `handler` on that signal, at any point in its work. */
void signal_catch(enum signal_kind kind, void (*handler)(int number));

/* From now on a request to stop is only noted, and a write to a closed pipe or a full file only fails. */
void signal_defer_stop(void);
bool signal_stop_was_requested(void);
