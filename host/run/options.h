/* The command line of `luahook run`. */
#pragma once

#include "directory/directory.h"
#include "protocol/clients/client.h"

#define RUN_USAGE "luahook run DIR [--event NAME] [--timeout SECONDS] [--sandbox] [--client NAME]"

struct run_options {
  const char *directory, *event;
  const struct client *client;
  microseconds timeout; /* 0 where none was given */
  bool explain;         /* describe every handler on stderr, in place of the log */
  bool load_only, without_packs;
  enum trust trust;
  struct buffer problem;
};

/* Reads all that it can, so that even a wrong command line can be answered in the event's own terms. */
void options_read(struct run_options *options, char **arguments);
