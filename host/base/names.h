/* A list of strings that it owns. All zeros is an empty one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct names {
  char **items;
  size_t count;
};

/* It takes ownership of `name`. */
void names_add(struct names *names, char *name);

void names_sort(struct names *names);

/* The list must be sorted. */
bool names_include(const struct names *names, const char *name);

void names_free(struct names *names);
