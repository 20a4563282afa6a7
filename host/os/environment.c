#include "os/environment.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS has it in no header */

char *const *environment_entries(void) { return environ; }

void environment_set(const char *name, const char *value) { setenv(name, value, true); }

void environment_share(char *entry) { putenv(entry); }

void environment_erase(void) {
  for (char **entry = environ; *entry; entry++) memory_erase(*entry, strlen(*entry));
  environ[0] = NULL;
}

char *environment_working_folder(void) { return getcwd(NULL, 0); }

uint32_t environment_user(void) { return geteuid(); }

char *environment_machine(void) {
  struct utsname system;
  uname(&system);
  return string_format("%s-%s", system.sysname, system.machine);
}

void environment_load_time_zone(void) { tzset(); }
