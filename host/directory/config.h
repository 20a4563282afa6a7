/* A scripts directory's luahook.json. */
#pragma once

#include "directory/settings.h"

#define CONFIG_FILE "luahook.json"

/* Checks the text of a file of settings, which the result then points into. An empty one counts as `{}`. NULL where
 * it is unusable, with the cause in `problem`. */
const struct json *config_parse(struct buffer *content, const struct shape_member *members, const char *name,
                                struct buffer *problem);

/* The same for the luahook.json in `root`. If it has a fault but still tells what is switched off, only that is kept.
 */
const struct json *config_read(const char *root, struct buffer *content, struct buffer *problem);

/* Whether `disabled` names the handler: by its path, with or without `.lua`, by a folder, or by its file's name alone.
 */
bool config_disables(const struct json *config, const char *handler_name, bool by_name_alone);
