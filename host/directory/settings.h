/* What luahook.json and a handler's own keys have in common. */
#pragma once

#include "os/clock.h"
#include "json/shape.h"

struct limits {
  microseconds time;
  int64_t instructions;
  size_t memory;
};

enum on_error { ON_ERROR_UNSET, ON_ERROR_WARN, ON_ERROR_ASK, ON_ERROR_DENY };

enum { DEFAULT_MAX_BLOCKS = 3 };

extern const struct shape limits_shape, on_error_shape;

/* A pack's `limits`, and its `needs` or `grants`. */
extern const struct shape pack_limits_shape, grants_shape;

/* `limits`, with whatever the checked object `changes` sets. */
struct limits limits_with(struct limits limits, const struct json *changes);

/* The lower of each. */
struct limits limits_within(struct limits limits, struct limits most);

enum on_error on_error_from(const struct json *value);
