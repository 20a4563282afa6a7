#include "protocol/matcher.h"

#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_list_of_names(struct text matcher, const struct event_type *type) {
  const char *others = type->traits & NARROW_MATCHER ? "_|" : "_|-, ";
  for (size_t i = 0; i < matcher.size; i++)
    if (!isalnum((unsigned char)matcher.data[i]) && !strchr(others, matcher.data[i])) return false;
  return true;
}

static bool lists(struct text matcher, const char *subject) {
  for (struct text group, name; text_split(&matcher, '|', &group);)
    while (text_split(&group, ',', &name))
      if (text_is(text_trim(name), subject)) return true;
  return false;
}

static enum regex_result test_name(struct text matcher, const struct event_type *type, const char *subject,
                                   struct buffer *problem) {
  if (is_list_of_names(matcher, type)) return lists(matcher, subject) ? REGEX_MATCH : REGEX_NO_MATCH;
  struct buffer cause = {0};
  enum regex_result result = regex_test(matcher, text_of(subject), &cause);
  if (result == REGEX_FAILED) buffer_format(problem, "`matcher` is a bad regex: %s", cause.data);
  buffer_free(&cause);
  return result;
}

enum regex_result matcher_test(struct text matcher, const struct call *call, struct buffer *problem) {
  const struct event_type *type = call->type;
  if (!type->matched || !matcher.size || text_is(matcher, "*")) return REGEX_MATCH;
  char *value = json_copy_string(json_get(call->event, type->matched));
  const char *subject = !value ? "" : strcmp(type->matched, "file_path") == 0 ? path_name(value) : value;
  enum regex_result result = test_name(matcher, type, subject, problem);
  free(value);
  /* The Agent tool used to be called Task, and the client still takes that name. */
  if (result == REGEX_NO_MATCH && strcmp(call->tool, "Agent") == 0) return test_name(matcher, type, "Task", problem);
  return result;
}
