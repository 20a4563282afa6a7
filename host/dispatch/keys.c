#include "dispatch/keys.h"

#include "base/glob.h"

const struct shape_member key_members[] = {
    {"run", &shape_boolean, true, NULL},
    {"matcher", &shape_string, false, NULL},
    {"path", &shape_string_or_strings, false, NULL},
    {"rewrites", &shape_boolean, false, NULL},
    {"on_error", &on_error_shape, false, NULL},
    {"limits", &limits_shape, false, NULL},
    {"max_blocks", &shape_count, false, NULL},
    {0},
};

static bool check_globs(const struct json *globs, struct buffer *problem) {
  struct buffer scratch = {0};
  const char *cause = NULL;
  SHAPE_EACH_STRING(glob, globs) {
    if (!cause) cause = glob_problem(json_text(glob, &scratch));
  }
  buffer_free(&scratch);
  if (cause) buffer_format(problem, "a glob in `path` %s", cause);
  return !cause;
}

bool keys_check(const struct json *keys, struct buffer *problem) {
  return shape_check_members(keys, key_members, "a handler", problem) && check_globs(json_get(keys, "path"), problem);
}
