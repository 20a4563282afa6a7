/* Lays one object's members over another's, and copies all the rest byte for byte. */
#pragma once

#include "json/value.h"

/* Writes the value for `key`, given what each object has there (NULL for nothing). False stops the overlay. */
typedef bool json_combine(struct buffer *out, const struct json *key, const struct json *base,
                          const struct json *change, void *context);

/* Writes the members of `base` in their order, then those that only `change` has. */
bool json_overlay_with(struct buffer *out, const struct json *base, const struct json *change, json_combine *combine,
                       void *context);

/* The same, where a member of `change` replaces the one in `base`. */
void json_overlay(struct buffer *out, const struct json *base, const struct json *change);
