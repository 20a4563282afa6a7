#include "directory/settings.h"

#include "base/memory.h"

static const struct shape_member pack_limit_members[] = {
    {"max_blocks", &shape_count, false, NULL}, /* a handler has this among its keys instead */
    {"seconds", &shape_amount, false, NULL},   {"instructions", &shape_amount, false, NULL},
    {"memory", &shape_amount, false, NULL},    {0},
};

static const struct shape_member grant_members[] = {
    {"read", &shape_strings, false, NULL},
    {"write", &shape_strings, false, NULL},
    {"env", &shape_strings, false, NULL},
    {"run", &shape_strings, false, NULL},
    {"git", &shape_boolean, false, NULL},
    {"transcript", &shape_boolean, false, NULL},
    {"setenv", &shape_boolean, false, NULL},
    {"reply", &shape_strings, false, NULL},
    {0},
};

const struct shape limits_shape = {.type = JSON_OBJECT, .members = pack_limit_members + 1};
const struct shape pack_limits_shape = {.type = JSON_OBJECT, .members = pack_limit_members};
const struct shape grants_shape = {.type = JSON_OBJECT, .members = grant_members};
const struct shape on_error_shape = SHAPE_CHOICE("warn", "ask", "deny");

/* Far above anything real, and far enough below the types' ends that sums cannot overflow. */
static int64_t bounded(double amount) { return (int64_t)(amount < 1e18 ? amount : 1e18); }

struct limits limits_with(struct limits limits, const struct json *changes) {
  const struct json *value;
  if ((value = json_get(changes, "seconds"))) limits.time = clock_from_seconds(json_number(value));
  if ((value = json_get(changes, "instructions"))) limits.instructions = bounded(json_number(value));
  if ((value = json_get(changes, "memory"))) limits.memory = (size_t)bounded(json_number(value) * (double)MEGABYTE);
  return limits;
}

struct limits limits_within(struct limits limits, struct limits most) {
  if (limits.time > most.time) limits.time = most.time;
  if (limits.instructions > most.instructions) limits.instructions = most.instructions;
  if (limits.memory > most.memory) limits.memory = most.memory;
  return limits;
}

enum on_error on_error_from(const struct json *value) {
  for (enum on_error choice = ON_ERROR_WARN; choice <= ON_ERROR_DENY; choice++)
    if (json_is_string(value, on_error_shape.choices[choice - ON_ERROR_WARN])) return choice;
  return ON_ERROR_UNSET;
}
