/* Matches one name against `*`, `?` and `[a-z]`, byte by byte, as the shell does in the C locale. */
#include "base/glob.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum { NO_BYTE = -1 };

static const struct {
  const char *name;
  int (*has)(int byte);
} classes[] = {
    {"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank}, {"[:cntrl:]", iscntrl},
    {"[:digit:]", isdigit}, {"[:graph:]", isgraph}, {"[:lower:]", islower}, {"[:print:]", isprint},
    {"[:punct:]", ispunct}, {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit},
};

static bool skip(struct text *glob, char byte) {
  if (!glob->size || glob->data[0] != byte) return false;
  *glob = text_after(*glob, 1);
  return true;
}

/* Takes one byte off the glob, with the backslash that may quote it. */
static int take_byte(struct text *glob) {
  skip(glob, '\\');
  if (!glob->size) return NO_BYTE;
  unsigned char byte = (unsigned char)glob->data[0];
  *glob = text_after(*glob, 1);
  return byte;
}

/* Takes a class, a range or a byte off a set, and returns whether `byte` is in it. */
static bool take_member(struct text *set, int byte) {
  for (size_t i = 0; set->data[0] == '[' && i < COUNT_OF(classes); i++) {
    if (!text_starts_with(*set, classes[i].name)) continue;
    *set = text_after(*set, strlen(classes[i].name));
    return classes[i].has(byte);
  }
  int first = take_byte(set);
  bool is_range = set->size >= 2 && set->data[0] == '-' && set->data[1] != ']';
  if (!is_range) return byte == first;
  skip(set, '-');
  int last = take_byte(set);
  return byte >= first && byte <= last;
}

/* Takes what stands for one byte off the glob, and returns whether `byte` fits it. */
static bool take_element(struct text *glob, int byte) {
  if (skip(glob, '?')) return true;
  struct text set = *glob;
  if (skip(&set, '[')) {
    bool negated = skip(&set, '!') || skip(&set, '^');
    bool found = false;
    while (set.size) {
      if (take_member(&set, byte)) found = true;
      if (!skip(&set, ']')) continue;
      *glob = set;
      return found != negated;
    }
  }
  return take_byte(glob) == byte; /* a bracket that is never closed stands for itself */
}

/* On a mismatch only the latest `*` takes one more byte, which is enough and keeps the time polynomial. */
bool glob_match_name(struct text glob, struct text name) {
  struct text retry_glob = {0}, retry_name = {0};
  while (glob.size || name.size) {
    if (skip(&glob, '*')) {
      if (!glob.size) return true;
      retry_glob = glob;
      retry_name = name;
    } else if (name.size && take_element(&glob, (unsigned char)name.data[0])) {
      name = text_after(name, 1);
    } else if (retry_name.size) {
      retry_name = text_after(retry_name, 1);
      glob = retry_glob;
      name = retry_name;
    } else {
      return false;
    }
  }
  return true;
}
