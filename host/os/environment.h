/* What this process was started with: its variables, its working folder, its user and its machine. Variables are read
 * with `getenv`. */
#pragma once

#include <stdint.h>

/* Each variable as "NAME=value", and then NULL. */
char *const *environment_entries(void);

void environment_set(const char *name, const char *value);

/* Adds "NAME=value" without copying it, so that a later change to the string changes the variable. */
void environment_share(char *entry);

/* Overwrites every variable, so that none can be found in this process's memory. */
void environment_erase(void);

/* The working folder, which the caller owns, or NULL. */
char *environment_working_folder(void);

uint32_t environment_user(void);

/* The system and the processor, such as "Linux-x86_64". The caller owns it. */
char *environment_machine(void);

/* Reads the time zone now, for a process that will not be able to. */
void environment_load_time_zone(void);
