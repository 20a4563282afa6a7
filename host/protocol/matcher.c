#include "protocol/matcher.h"

#include "os/path.h"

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

/* The client ignores the mark of a model's long context. */
static struct text without_context_size(struct text model) {
  if (text_ends_with_ignoring_case(model, "[1m]")) model.size -= strlen("[1m]");
  return model;
}

/* Another name that the subject goes by, which the caller owns, or NULL. */
static char *other_name(const struct call *call, const char *subject) {
  if (strcmp(call->type->matched, "to_model") == 0) return text_copy(without_context_size(text_of(subject)));
  if (call_stands_for_bash(call)) return text_copy(TEXT("Bash"));
  const struct tool_type *tool = tool_type_named(call->tool);
  return tool && tool->former_name ? text_copy(text_of(tool->former_name)) : NULL;
}

static bool takes_all(struct text matcher, const struct event_type *type) {
  return !type->matched || !matcher.size || text_is(matcher, "*");
}

enum regex_result matcher_test(struct text matcher, const struct call *call, struct buffer *problem) {
  const struct event_type *type = call->type;
  if (takes_all(matcher, type)) return REGEX_MATCH;
  char *value = json_copy_string(json_get(call->event, type->matched));
  const char *subject = value ? value : "";
  if (strcmp(type->matched, "file_path") == 0) subject = path_name(subject);
  enum regex_result result = test_name(matcher, type, subject, problem);
  char *other = result == REGEX_NO_MATCH ? other_name(call, subject) : NULL;
  if (other) result = test_name(matcher, type, other, problem);
  free(other);
  free(value);
  return result;
}

bool matcher_names_tool(struct text matcher, const struct call *call) {
  if (takes_all(matcher, call->type)) return false;
  struct buffer ignored = {0};
  bool names = test_name(matcher, call->type, call->tool, &ignored) == REGEX_MATCH;
  buffer_free(&ignored);
  return names;
}
