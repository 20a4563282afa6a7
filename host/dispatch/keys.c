#include "dispatch/keys.h"

#include "base/glob.h"
#include "shell/match.h"

const struct shape_member key_members[] = {
    {"run", &shape_boolean, true, NULL},
    {"matcher", &shape_string, false, NULL},
    {"command", &shape_string_or_strings, false, NULL},
    {"path", &shape_string_or_strings, false, NULL},
    {"rewrites", &shape_boolean, false, NULL},
    {"on_error", &on_error_shape, false, NULL},
    {"limits", &limits_shape, false, NULL},
    {"max_blocks", &shape_count, false, NULL},
    {0},
};

static bool check_each(const struct json *strings, const char *(*problem_of)(struct text), const char *subject,
                       struct buffer *problem) {
  struct buffer scratch = {0};
  const char *cause = NULL;
  SHAPE_EACH_STRING(string, strings) {
    if (!cause) cause = problem_of(json_text(string, &scratch));
  }
  buffer_free(&scratch);
  if (cause) buffer_format(problem, "%s %s", subject, cause);
  return !cause;
}

bool keys_check(const struct json *keys, struct buffer *problem) {
  return shape_check_members(keys, key_members, "a handler", problem) &&
         check_each(json_get(keys, "path"), glob_problem, "a glob in `path`", problem) &&
         check_each(json_get(keys, "command"), shell_pattern_problem, "`command`", problem);
}
