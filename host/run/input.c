#include "run/input.h"

#include "base/memory.h"
#include "os/signals.h"
#include "run/wait.h"
#include "json/scan.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_EVENT (64 * MEGABYTE)
#define LONGEST_SILENCE (5 * SECOND)

enum { FIRST_READ = 2048, LARGEST_READ = 256 * 1024 };

/* Returns why no more can be read, or NULL. */
static const char *read_more(struct buffer *text, microseconds deadline, bool *ended) {
  deadline = clock_earlier(deadline, clock_now() + LONGEST_SILENCE);
  for (bool ready = false; !ready;) {
    ready = wait_for_stream(STANDARD_INPUT, STREAM_READABLE, deadline);
    if (clock_now() > deadline || (!ready && signal_stop_was_requested())) return "it did not arrive whole in time";
  }
  /* Reads stay small enough to be scanned while they are still in the cache. */
  size_t wanted = text->size < FIRST_READ ? FIRST_READ : text->size < LARGEST_READ ? text->size : LARGEST_READ;
  if (!buffer_try_reserve(text, wanted)) return "it is too large to fit in memory";
  size_t got;
  enum stream_status status = stream_read(STANDARD_INPUT, text->data + text->size, wanted, &got);
  if (status == STREAM_FAILED) return strerror(errno);
  buffer_resize(text, text->size + got);
  *ended = status == STREAM_ENDED;
  if (text->size > LARGEST_EVENT + strlen("\r\n")) return "it is too large: the limit is 64 MB";
  return NULL;
}

const struct json *input_read(microseconds deadline, struct buffer *problem) {
  struct buffer text = {0};
  struct json_scanner scanner = {0};
  enum json_status status = JSON_INCOMPLETE;
  const char *cause = NULL;
  for (bool ended = false; status == JSON_INCOMPLETE && !(cause = read_more(&text, deadline, &ended));)
    status = json_scan(&scanner, buffer_text(&text), ended);
  if (status == JSON_COMPLETE && json_type(scanner.values) == JSON_OBJECT) return scanner.values;
  buffer_add_string(problem, "the event on stdin cannot be read: ");
  if (status == JSON_INVALID) {
    buffer_add_string(problem, "its JSON is invalid at ");
    json_explain(&scanner, buffer_text(&text), problem);
  } else {
    buffer_add_string(problem, cause ? cause : "it is not a JSON object");
  }
  free(scanner.values);
  buffer_free(&text);
  return NULL;
}
