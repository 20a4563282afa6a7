/* Reads Claude Code's settings files, to learn which scripts directories they register. A file that is missing or
 * unreadable registers nothing. */
#pragma once

#include "json/value.h"

#define LOCAL_SETTINGS ".claude/settings.local.json"

enum { MOST_SETTINGS_FILES = 5 };

/* Where Claude Code keeps the settings for a project. The caller owns the paths, and `user` may be NULL. */
struct settings_files {
  char *local, *shared, *user;
};

struct settings_files settings_files_for(const char *project);

struct registrations {
  const char *project, *plugin;                  /* what the client fills in for its two variables */
  const struct json *hooks[MOST_SETTINGS_FILES]; /* of each file */
  size_t count;
};

/* Adds the file `folder/name`. `folder` may be NULL. */
void registrations_add(struct registrations *registrations, const char *folder, const char *name);

/* Adds the files of the project itself, the user's, and the plugin's. */
void registrations_add_usual(struct registrations *registrations);

/* Whether an entry under `event` runs `folder`. */
bool registrations_run(const struct registrations *registrations, const char *event, const char *folder);

/* The same, but only for an entry that names the folder through CLAUDE_PROJECT_DIR. */
bool registrations_run_from_project(const struct registrations *registrations, const char *event, const char *folder);
