#include "handler/keys.h"

#include "base/glob.h"
#include "effects/effect.h"
#include "shell/match.h"

static const struct shape kind_shape = {.type = JSON_STRING, .choices = effect_kind_names};
static const struct shape kinds_shape = {.type = JSON_ARRAY, .items = &kind_shape, .or_one = true};

const struct shape_member key_members[] = {
    {"run", &shape_boolean, true, NULL},
    {"start", &shape_boolean, false, NULL},
    {"matcher", &shape_string, false, NULL},
    {"command", &shape_string_or_strings, false, NULL},
    {"effect", &kinds_shape, false, NULL},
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
  if (json_get(keys, "effect") && json_get(keys, "command")) {
    buffer_add_string(problem,
                      "`effect` and `command` do not go together; keep `effect`, and look at `effect.command`");
    return false;
  }
  return shape_check_members(keys, key_members, "a handler", problem) &&
         check_each(json_get(keys, "path"), glob_problem, "a glob in `path`", problem) &&
         check_each(json_get(keys, "command"), shell_pattern_problem, "`command`", problem);
}
