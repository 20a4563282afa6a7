#include "os/signals.h"

#include "base/memory.h"

#include <signal.h>

static const int numbers[] = {
    [SIGNAL_STOP_REQUEST] = SIGTERM,
    [SIGNAL_OVERDUE] = SIGUSR1,
    [SIGNAL_CONTINUE] = SIGCONT,
    [SIGNAL_KILL] = SIGKILL,
};

static volatile sig_atomic_t stop_requested;

void signal_process(process_id process, enum signal_kind kind) { kill(process, numbers[kind]); }

void signal_group(process_id group, enum signal_kind kind) { kill(-group, numbers[kind]); }

static void catch_number(int number, void (*handler)(int number)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void signal_catch(enum signal_kind kind, void (*handler)(int number)) { catch_number(numbers[kind], handler); }

static void note_signal(int number) {
  if (number != SIGPIPE && number != SIGXFSZ) stop_requested = true;
}

void signal_defer_stop(void) {
  /* Unlike an ignored signal, a caught one is back to its default in the programs that handlers start. */
  static const int caught[] = {SIGTERM, SIGINT, SIGHUP, SIGPIPE, SIGXFSZ};
  for (size_t i = 0; i < COUNT_OF(caught); i++) catch_number(caught[i], note_signal);
  signal(SIGCHLD, SIG_DFL); /* if the client ignores it, no child could be waited for */
}

bool signal_stop_was_requested(void) { return stop_requested; }
