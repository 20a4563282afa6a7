/* Every command but `run`. They are written in Lua, under lua/luahook/cli/. */
#pragma once

/* `arguments` follow the program's name. Returns the exit status. */
int manage_command(char **arguments);
