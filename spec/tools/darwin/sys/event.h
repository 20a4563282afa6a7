/* Stands in for the header of macOS; see stand_in.h. */
#pragma once

#include <stdint.h>
#include <time.h>

enum { EVFILT_READ = -1, EVFILT_PROC = -5 };
enum { EV_ADD = 1 };
enum { NOTE_LOWAT = 1, NOTE_EXIT };

struct kevent {
  uintptr_t ident;
  int16_t filter;
  uint16_t flags;
  uint32_t fflags;
  intptr_t data;
  void *udata;
};

int kqueue(void);

/* It only adds one event: the end of a process, or the hang-up of a pipe. */
int kevent(int queue, const struct kevent *changes, int change_count, struct kevent *events, int event_count,
           const struct timespec *timeout);
