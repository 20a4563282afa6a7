#include "run/options.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

enum option { EVENT, TIMEOUT, CLIENT, EXPLAIN, LOAD_ONLY, SANDBOX, AS_PACK, NO_PACKS, FIRST_SWITCH = EXPLAIN };

static const char *const option_names[] = {"--event",   "--timeout", "--client",   "--explain", "--load-only",
                                           "--sandbox", "--as-pack", "--no-packs", NULL};

static void set(struct run_options *options, enum option option, const char *value, struct buffer *problem) {
  char *end;
  switch (option) {
  case EVENT: options->event = value; break;
  case TIMEOUT:
    options->timeout = clock_from_seconds(strtod(value, &end));
    if (*end || !options->timeout) buffer_add_string(problem, "--timeout must be a number of seconds above zero");
    break;
  case CLIENT: options->client = client_named(value, problem); break;
  case EXPLAIN: options->explain = true; break;
  case LOAD_ONLY: options->load_only = true; break;
  case NO_PACKS: options->without_packs = true; break;
  case SANDBOX: options->trust = TRUST_NOTHING; break;
  case AS_PACK:
    if (options->trust == TRUST_FULLY) options->trust = TRUST_DECLARED;
    break;
  }
}

/* Returns how many words it took. */
static int read_option(struct run_options *options, char **arguments, struct buffer *problem) {
  struct text name = {arguments[0], strcspn(arguments[0], "=")};
  int option = text_index_in(name, option_names);
  bool attached = arguments[0][name.size], separate = option >= 0 && option < FIRST_SWITCH && !attached;
  if (option < 0)
    spelling_explain(problem, name, "flag", "luahook run", option_names);
  else if (separate && !arguments[1])
    buffer_format(problem, "%s needs a value", arguments[0]);
  else
    set(options, (enum option)option, separate ? arguments[1] : arguments[0] + name.size + attached, problem);
  return separate && arguments[1] ? 2 : 1;
}

void options_read(struct run_options *options, char **arguments) {
  *options = (struct run_options){.client = &claude_client};
  struct buffer later = {0};
  while (*arguments) {
    struct buffer *problem = options->problem.size ? &later : &options->problem;
    if (**arguments == '-') {
      arguments += read_option(options, arguments, problem);
      continue;
    }
    if (options->directory)
      buffer_add_string(problem, "luahook run takes one directory");
    else
      options->directory = *arguments;
    arguments++;
  }
  if (!options->directory && !options->problem.size) buffer_add_string(&options->problem, "usage: " RUN_USAGE);
  buffer_free(&later);
}
