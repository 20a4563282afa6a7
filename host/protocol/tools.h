/* The one table of the client's tools: what each can run, read and write, and which fields of its input say so.
 * Nothing else in luahook lists tools. `./dev e2e` compares the table with the client's own types. */
#pragma once

#include "json/value.h"

enum tool_language {
  TOOL_NO_SCRIPT,
  TOOL_BASH,
  TOOL_UNREADABLE, /* a shell that luahook has no parser for */
};

/* How a path is touched. None of these is set for the path of a tool that the table lacks. */
enum tool_access {
  TOOL_LISTS = 1 << 0, /* it sees names, but no content */
  TOOL_READS = 1 << 1,
  TOOL_WRITES = 1 << 2,
  TOOL_DELETES = 1 << 3,
};

enum tool_role {
  TOOL_FIELD_SCRIPT,      /* shell text */
  TOOL_FIELD_FILE,        /* a path, or a list of them */
  TOOL_FIELD_FOLDER,      /* a path with all that lies below it */
  TOOL_FIELD_FILTER,      /* globs, as ripgrep takes them, that narrow a search */
  TOOL_FIELD_PATTERN,     /* one glob that narrows a search, or moves it if it is absolute */
  TOOL_FIELD_CONTENT,     /* text that is written to the file */
  TOOL_FIELD_DELETES,     /* where equal to `value`, the file is deleted and not written */
  TOOL_FIELD_SENDS,       /* where given, data goes to another machine */
  TOOL_FIELD_DESTROYS,    /* where true, or equal to `value`, `resource` is lost */
  TOOL_FIELD_UNSANDBOXES, /* where given, the script gets more than the client's sandbox allows */
};

struct tool_field {
  const char *names; /* with spaces between: clients that share a tool's name may not share those of its fields */
  enum tool_role role;
  unsigned access;
  const char *resource, *value;
};

enum tool_trait {
  TOOL_SENDS = 1 << 0,
  TOOL_DOES_MORE = 1 << 1,  /* than its fields tell */
  TOOL_NEEDS_PATH = 1 << 2, /* a call that names none is not understood */
  TOOL_SEARCHES = 1 << 3,   /* its first field is the folder, which is the agent's own by default */
};

enum { MOST_TOOL_FIELDS = 4 };

struct tool_type {
  const char *name;
  unsigned traits;
  enum tool_language language;
  struct tool_field fields[MOST_TOOL_FIELDS + 1]; /* ends with one that has no names */
  const char *other_fields;                       /* those that add nothing to what it runs, reads or writes */
  const char *former_name;                        /* matchers still take it */
};

/* Ends with a row that has no name. */
extern const struct tool_type tool_types[];

/* NULL for an MCP tool, and any other that the table lacks. */
const struct tool_type *tool_type_named(const char *name);

struct tool_path {
  char *path;      /* absolute, but not folded */
  unsigned access; /* of enum tool_access */
  bool recursive;  /* if it is a folder, all below it is meant */
  char *glob;      /* NULL, or only what this takes below `path`, in the syntax of base/glob.h */
};

/* What one call does. */
struct tool_use {
  const struct json *script; /* a string; NULL without a language, or where the call is malformed */
  struct tool_path *paths;   /* a search with several globs has one for each */
  size_t path_count;
  const char *destroys;        /* NULL, or a short name of what is lost, such as "git:worktree" */
  enum tool_language language; /* of the script */
  bool sends;                  /* data, which includes the files that it reads, goes to another machine */
  bool unsandboxed;            /* it asks for more than the client's sandbox allows */
  bool complete;               /* the above is all that it does */
};

/* Describes a call of `tool` by an agent in the folder `cwd`. It looks at no file. */
struct tool_use tool_use_of(const char *tool, const struct json *input, const char *cwd);
void tool_use_free(struct tool_use *use);

/* The `language` and `script` of the same, at less cost. `script` may be NULL. */
enum tool_language tool_script(const char *tool, const struct json *input, const struct json **script);
