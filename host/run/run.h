/* `luahook run`: one event, from stdin to stdout. This process runs no handler's code, so it always gets to answer. */
#pragma once

#include <stdbool.h>

/* `arguments` follow the word `run`. Returns the exit status. */
int run_command(char **arguments);

/* For an agent that dropped the registered arguments. False, with nothing written, where stdin holds no event. */
bool run_without_arguments(int *status);
