/* A client's tools under Claude Code's names, and back. */
#pragma once

#include "json/value.h"

struct renamed_field {
  const char *own_name, *name;
};

enum { MOST_RENAMED_FIELDS = 3 };

struct tool {
  const char *own_name, *name;
  const char *path;                                  /* its own name for the field that holds a path, or NULL */
  struct renamed_field renamed[MOST_RENAMED_FIELDS]; /* the path comes first */
};

/* `tools` is NULL, or ends with a row that has no name. NULL where it has no such tool. */
const struct tool *tool_named(const struct tool *tools, const struct json *own_name);

/* The path in a tool's input, which has the client's names or, if `translated`, Claude Code's. */
const struct json *tool_path(const struct tool *tool, const struct json *input, bool translated);

/* Writes a tool's input with Claude Code's names. `file`, if given, stands in place of its path. */
void tool_read_input(struct buffer *out, const struct tool *tool, const struct json *input, const char *file);

/* The same, the other way. */
void tool_write_input(struct buffer *out, const struct tool *tool, const struct json *input, const char *file);

/* Writes what a tool gave the model in the shape of the response of Claude Code's tool `name`. */
void tool_read_output(struct buffer *out, struct text name, const struct json *output);

/* Adds the text in a response, a line for each string. */
void tool_write_output(struct buffer *out, const struct json *response);

/* The file that a client opens for `path`. It drops `ignored` bytes and any NUL, and `~` is a name like any other. */
char *tool_file(const char *folder, struct text path, const char *ignored);
