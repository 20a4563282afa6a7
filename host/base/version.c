#include "base/version.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 3 };

static unsigned long take_number(const char **version) {
  char *end;
  unsigned long number = strtoul(*version, &end, 10);
  *version = *end ? end + 1 : end;
  return number;
}

bool version_is_older(const char *version, const char *other) {
  for (int i = 0; i < MOST_NUMBERS; i++) {
    unsigned long number = take_number(&version), other_number = take_number(&other);
    if (number != other_number) return number < other_number;
  }
  return false;
}

bool version_is_valid(const char *version) {
  for (int i = 0; i < MOST_NUMBERS; i++) {
    size_t digits = strspn(version, "0123456789");
    if (!digits) return false;
    if (version[digits] != '.') return version[digits] == '\0';
    version += digits + 1;
  }
  return false;
}
