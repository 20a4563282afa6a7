#include "answer/log.h"

#include "answer/questions.h"
#include "base/memory.h"
#include "directory/storage.h"
#include "os/file.h"
#include "os/stream.h"
#include "json/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FULL_SIZE (4 * MEGABYTE)

enum { FORMAT_VERSION = 1, LONGEST_NAME = 200 };

static void write_common(struct buffer *out, const struct directory *directory, const struct call *call) {
  struct buffer session = {0};
  buffer_add_byte(out, '{');
  json_write_integer_member(out, "version", FORMAT_VERSION);
  json_write_integer_member(out, "time", time(NULL));
  json_write_text_member(out, "directory", text_of(directory->root));
  json_write_text_member(out, "session",
                         text_cut(json_text(json_get(call->event, "session_id"), &session), LONGEST_NAME));
  json_write_text_member(out, "event", text_cut(text_of(call->type->name), LONGEST_NAME));
  json_write_text_member(out, "tool", text_cut(text_of(call->tool), LONGEST_NAME));
  questions_write_link(out, call);
  buffer_free(&session);
}

static const char *verdict_of(const struct handler *handler, const struct call *call) {
  if (handler->failure.size) return "failed";
  if (!handler->ran || handler->skipped.size) return "skipped";
  enum decision decision = handler_decision(handler, call);
  field_set given = 0;
  for (size_t i = 0; i < handler->reply_count; i++) given |= handler->replies[i].given;
  if (decision || !(given & ~HAS(ALLOW))) return decision_name(decision);
  return given & REWRITING_FIELDS ? "rewrite" : given & (HAS(CONTEXT) | HAS(ADDITIONAL_CONTEXT)) ? "context" : "reply";
}

static void write_handler(struct buffer *out, const struct handler *handler, const struct call *call, bool in_full) {
  json_write_text_member(out, "handler", text_of(handler->title));
  json_write_text_member(out, "verdict", text_of(verdict_of(handler, call)));
  json_write_integer_member(out, "microseconds", handler->spent);
  json_write_integer_member(out, "instructions", handler->instructions);
  json_write_text_member(out, "failure", buffer_text(&handler->failure));
  json_write_text_member(out, "warning", buffer_text(&handler->warning));
  json_write_text_member(out, "printed", buffer_text(&handler->printed));
  if (in_full) {
    json_write_text_member(out, "skipped", buffer_text(&handler->skipped));
    if (!handler->others_allow_rest) json_write_text_member(out, "unapproved", buffer_text(&handler->unapproved));
    json_write_source_member(out, "keys", json_source(handler->keys));
  }
  buffer_add_string(out, "}\n");
}

static void write_fault(struct buffer *out, struct text common, const char *file, struct text cause) {
  if (!cause.size) return;
  buffer_add(out, common);
  json_write_text_member(out, "handler", text_of(file));
  json_write_text_member(out, "verdict", TEXT("failed"));
  json_write_text_member(out, "failure", cause);
  buffer_add_string(out, "}\n");
}

void log_describe(struct buffer *out, const struct directory *directory, const struct job *job, struct text unreadable,
                  bool in_full) {
  if (!job->count && !unreadable.size && !directory->problem.size && !directory->config_problem.size) return;
  struct buffer common = {0}, lines = {0};
  write_common(&common, directory, job->call);
  write_fault(&lines, buffer_text(&common), NULL, unreadable);
  write_fault(&lines, buffer_text(&common), NULL, buffer_text(&directory->problem));
  write_fault(&lines, buffer_text(&common), CONFIG_FILE, buffer_text(&directory->config_problem));
  for (size_t i = 0; i < job->count; i++) {
    const struct handler *handler = &job->handlers[i];
    if (!in_full && !handler->failure.size && !handler->printed.size && (!handler->ran || handler->skipped.size))
      continue;
    buffer_add(&lines, buffer_text(&common));
    write_handler(&lines, handler, job->call, in_full);
  }
  buffer_add_valid(out, buffer_text(&lines));
  buffer_free(&common);
  buffer_free(&lines);
}

/* Of the runs that find the file full, only one may move it, or the second would replace the old lines by new ones. */
static void rotate(int fd, const struct file_info *opened, const char *path, const char *older) {
  struct file_info named;
  if (file_lock(fd, 0) || file_status(path, &named) || named.inode != opened->inode) return;
  char *older_path = storage_path(older);
  rename(path, older_path);
  free(older_path);
}

void log_append(const char *name, const char *older, struct text lines) {
  char *path = lines.size ? storage_path(name) : NULL;
  int fd;
  struct file_info status;
  if (path && !file_open_to_append(path, STORAGE_MODE, &fd, &status)) {
    if (status.size >= (int64_t)FULL_SIZE) {
      rotate(fd, &status, path, older);
      stream_close(fd);
      file_open_to_append(path, STORAGE_MODE, &fd, &status);
    }
    file_append(fd, lines);
    stream_close(fd);
  }
  free(path);
}
