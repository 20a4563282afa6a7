/* `luahook run`: one event, from stdin to stdout. This process runs no handler's code, so it always gets to answer. */
#pragma once

/* `arguments` follow the word `run`. Returns the exit status. */
int run_command(char **arguments);
