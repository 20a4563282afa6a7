/* The patches of Codex CLI and Copilot CLI, read as Claude Code's Write and Edit calls: one for each file. */
#pragma once

#include "protocol/clients/translation.h"

/* Adds the events for a patch whose relative paths start at `folder`. */
void patch_read(struct translation *translation, struct text patch, const char *folder);

/* Adds the events for each patch that a shell command gives to the `apply_patch` program. */
void patch_read_in_command(struct translation *translation, const struct json *command);
