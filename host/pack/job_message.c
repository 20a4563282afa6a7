#include "pack/job_message.h"

#include "base/memory.h"
#include "os/environment.h"
#include "os/path.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>

static void write_variable(struct buffer *out, const char *name, const char *value) {
  if (!value) return;
  json_write_key(out, name);
  json_write_string(out, text_of(value));
}

static void write_environment(struct buffer *out, const struct directory *pack) {
  json_write_source_member(out, "environment", TEXT("{"));
  /* With the zone named, libc does not look at its file again once the sandbox has closed. */
  write_variable(out, "TZ", getenv("TZ") ? getenv("TZ") : ":/etc/localtime");
  const struct json *granted = json_get(json_get(pack->config, "grants"), "env");
  JSON_EACH_ITEM(item, granted) {
    char *name = json_copy_string(item);
    write_variable(out, name, getenv(name));
    free(name);
  }
  buffer_add_byte(out, '}');
}

static void write_handlers(struct buffer *out, const struct job *job) {
  json_write_source_member(out, "handlers", TEXT("["));
  for (size_t i = 0; i < job->count; i++) {
    json_write_separator(out);
    buffer_add_byte(out, '{');
    if (!job->handlers[i].finished) json_write_text_member(out, "name", text_of(job->handlers[i].name));
    if (job->handlers[i].type != job->call->type)
      json_write_text_member(out, "event", text_of(job->handlers[i].type->name));
    buffer_add_byte(out, '}');
  }
  buffer_add_byte(out, ']');
}

void job_message_write(struct buffer *out, const struct job *job) {
  struct call *call = job->call;
  const struct directory *pack = job->handlers[0].directory;
  buffer_add_byte(out, '{');
  json_write_text_member(out, "root", text_of(pack->root));
  json_write_source_member(out, "config", json_source(pack->config));
  json_write_text_member(out, "type", text_of(call->type->name));
  json_write_text_member(out, "client", text_of(call->client));
  json_write_integer_member(out, "dialect", call->dialect);
  json_write_text_member(out, "main_project", text_of(call_main_project(call)));
  json_write_text_member(out, "project", text_of(call_project(call)));
  json_write_text_member(out, "home", text_of(path_home()));
  json_write_source_member(out, "event", json_source(call->event));
  if (call->rewritten) json_write_source_member(out, "current", json_source(call->current));
  json_write_integer_member(out, "deadline", job->deadline);
  json_write_integer_member(out, "instructions", job->instructions);
  json_write_integer_member(out, "scope", job->scope);
  write_environment(out, pack);
  write_handlers(out, job);
  buffer_add_byte(out, '}');
}

static const char *string_at(const struct json *object, const char *name) {
  return json_copy_string(json_get(object, name));
}

static int64_t integer_at(const struct json *object, const char *name) {
  return strtoll(json_source(json_get(object, name)).data, NULL, 10);
}

static struct call *read_call(const struct json *message) {
  struct call *call = memory_zeroed(1, sizeof *call);
  call_start(call, event_type_for(string_at(message, "type")), json_get(message, "event"),
             string_at(message, "client"));
  call->dialect = (enum shell_dialect)integer_at(message, "dialect");
  call->main_project = string_at(message, "main_project");
  call->project = string_at(message, "project");
  call->rewritten = json_get(message, "current");
  if (call->rewritten) call->current = json_get(message, "current");
  return call;
}

bool job_message_read(struct text text, struct job *job) {
  const struct json *message = json_parse_wrapping(text, NULL);
  if (!message) return false;
  const struct json *environment = json_get(message, "environment"), *handlers = json_get(message, "handlers");
  JSON_EACH_KEY(name, environment) environment_set(json_copy_string(name), json_copy_string(name + 1));
  path_set_home(string_at(message, "home"));
  struct directory *pack = memory_zeroed(1, sizeof *pack);
  *pack =
      (struct directory){.root = string_at(message, "root"), .is_pack = true, .config = json_get(message, "config")};
  *job = (struct job){.call = read_call(message), .deadline = integer_at(message, "deadline")};
  job->instructions = integer_at(message, "instructions");
  job->scope = (enum job_scope)integer_at(message, "scope");
  JSON_EACH_ITEM(entry, handlers) {
    const char *name = string_at(entry, "name"), *event = string_at(entry, "event");
    job_add(job, pack, name ? name : "", event ? event_type_for(event) : job->call->type)->finished = !name;
  }
  return true;
}
