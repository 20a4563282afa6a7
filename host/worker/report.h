/* The worker's end of the line to the supervisor. Messages wait in a buffer until `report_flush`. */
#pragma once

#include "handler/job.h"
#include "vm/vm.h"

extern const struct vm_owner report_owner;

void report_open(struct job *job, int channel, int printed);

/* Makes `handler` the subject of what follows. */
void report_on(struct handler *handler, const struct vm *vm);
size_t report_subject(void);

void report(enum message_kind kind, int64_t number, struct text text);

/* Call it before any script's code runs, which may never return. */
void report_flush(void);

/* Ends the process once all is done. */
_Noreturn void report_close(void);

/* Ends the process with a failure. The supervisor forks another worker for the handlers that are left. */
_Noreturn void report_and_exit(enum message_kind kind, int at_line, const char *cause);

/* Reports what has been printed since the last call. */
void report_printed(void);
