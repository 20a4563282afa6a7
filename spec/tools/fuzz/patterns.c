/* Globs, matchers and paths. The input is a pattern, a line break, and a subject. */
#include "base/glob.h"
#include "os/path.h"
#include "protocol/matcher.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>

/* With every special character quoted, a relative path is a glob for itself. */
static void check_matches_itself(const char *path) {
  struct buffer glob = {0};
  for (const char *at = path; *at; at++) {
    if (strchr("*?[]{},\\", *at)) buffer_add_byte(&glob, '\\');
    buffer_add_byte(&glob, *at);
  }
  if (!glob_problem(buffer_text(&glob)) && !glob_match(buffer_text(&glob), text_of(path))) abort();
  buffer_free(&glob);
}

static void check_path(struct text subject) {
  char *name = text_copy(subject), *once = path_resolve("/base", name), *twice = path_resolve("/other", once);
  if (strcmp(once, twice) != 0 || !path_inside("/", once) || !glob_match(TEXT("/**"), text_of(once))) abort();
  check_matches_itself(once + 1);
  free(name);
  free(once);
  free(twice);
}

static void check_matcher(struct text matcher, struct text subject) {
  struct buffer text = {0}, problem = {0};
  buffer_add_string(&text, "{\"tool_name\":");
  json_write_string(&text, subject);
  buffer_add_byte(&text, '}');
  struct json *event = json_parse(buffer_text(&text), NULL);
  struct call call = {.type = event_type_for("PreToolUse"), .event = event, .tool = ""};
  if (matcher_test(matcher, &call, &problem) == REGEX_FAILED && !problem.size) abort();
  free(event);
  buffer_free(&text);
  buffer_free(&problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct text subject = {(const char *)data, size}, pattern;
  if (!text_split(&subject, '\n', &pattern)) return 0;
  if (!glob_problem(pattern)) glob_match(pattern, subject);
  check_path(subject);
  check_matcher(pattern, subject);
  return 0;
}
