/* What a JSON value must look like, as data, and errors that say how to mend one that does not. */
#pragma once

#include "json/value.h"

struct shape_member {
  const char *name;
  const struct shape *shape;
  bool required;
  const char *only_for; /* if set, the member exists only where the object's first member is one of these words */
};

struct shape {
  enum json_type type;                /* JSON_ABSENT takes anything but null */
  const char *const *choices;         /* strings: the allowed values, ending with NULL */
  const struct shape *items;          /* lists, and objects without `members` */
  const struct shape_member *members; /* objects: all that they may have, ending with a NULL name */
  bool or_one;                        /* lists: a single item will do */
  bool counts;                        /* numbers: whole and not negative. Others must be above zero */
};

#define SHAPE_CHOICE(...)                                                                                              \
  {                                                                                                                    \
    .type = JSON_STRING, .choices = (const char *const[]) { __VA_ARGS__, NULL }                                        \
  }

extern const struct shape shape_anything, shape_boolean, shape_amount, shape_count, shape_string, shape_strings,
    shape_string_or_strings, shape_object;

/* `name` is what the message calls the value. An empty object passes for a list, as Lua cannot tell them apart. */
bool shape_check(const struct json *value, const struct shape *shape, const char *name, struct buffer *problem);

/* Checks an object that is a whole of its own, such as a file. Messages call it `owner`, and its members by name. */
bool shape_check_members(const struct json *object, const struct shape_member *members, const char *owner,
                         struct buffer *problem);

/* Writes a checked value, with `[]` for each empty list. */
void shape_write(struct buffer *out, const struct json *value, const struct shape *shape);

/* Visits each item of a list, or the single item that stands for one. */
#define SHAPE_EACH_STRING(item, value)                                                                                 \
  for (const struct json *item = json_type(value) == JSON_STRING ? (value) : json_first(value, JSON_ARRAY); (item);    \
       (item) = json_next(value, item))
