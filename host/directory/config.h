/* A scripts directory's luahook.json. */
#pragma once

#include "directory/settings.h"

#define CONFIG_FILE "luahook.json"

/* Reads and checks a JSON file of settings; an empty one counts as `{}`. NULL where it is unusable, with the cause in
 * `problem`. */
const struct json *config_read_file(const char *path, const struct shape_member *members, struct buffer *problem);

/* The same for the luahook.json in `root`. */
const struct json *config_read(const char *root, struct buffer *problem);

/* Whether `disabled` names the handler: by its path or its file's name, with or without `.lua`, or by a folder. */
bool config_disables(const struct json *config, const char *handler_name);
