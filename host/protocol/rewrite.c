#include "protocol/rewrite.h"

#include "json/overlay.h"
#include "json/scan.h"
#include "json/write.h"

#define WITHHELD "\"[withheld: a hook that rewrites this output failed]\""

enum { QUOTED_UNITS = 60 };

struct conforming {
  const char *field, *tool;
  bool partial; /* the change names only what differs */
  struct buffer *problem;
};

static bool misfit(const struct conforming *conforming, const struct json *key, const struct json *base,
                   const struct json *change) {
  struct buffer *problem = conforming->problem;
  buffer_format(problem,
                "`%s` must keep the shape of %s's response, or the client sends the original: ", conforming->field,
                conforming->tool);
  buffer_add_printable(problem, key ? json_source(key) : TEXT("it"), QUOTED_UNITS);
  if (base)
    buffer_format(problem, " is %s there, not %s", json_type_name(json_type(base)), json_type_name(json_type(change)));
  else
    buffer_add_string(problem, " is not part of it");
  return false;
}

/* Writes `change` where it has the shape of `base`. Flags and counts that it leaves out are kept, as the client needs
 * some of them; text is not, since leaving it out may be how the handler meant to hide it. */
static bool conform(struct buffer *out, const struct json *key, const struct json *base, const struct json *change,
                    void *context) {
  const struct conforming *conforming = context;
  enum json_type was = json_type(base), is = json_type(change);
  if (!change && (conforming->partial || was < JSON_STRING))
    change = base;
  else if (was == JSON_OBJECT && is == JSON_OBJECT)
    return json_overlay_with(out, base, change, conform, context);
  else if (was == JSON_ARRAY && is == JSON_OBJECT && !json_first(change, JSON_OBJECT))
    change = NULL;
  else if (was != is && was != JSON_NULL && (base || conforming->partial))
    return misfit(conforming, key, base, change);
  buffer_add(out, change ? json_source(change) : TEXT("[]"));
  return true;
}

static bool write_output(struct buffer *out, const struct call *call, const struct json *current, enum field field,
                         const struct json *change, struct buffer *problem) {
  /* The command of a tool that stands for Bash has printed nothing yet, so there is nothing to change. */
  if (call_stands_for_bash(call) && (json_get(change, "stdout") || json_get(change, "stderr"))) change = current;
  if (!call_is_mcp(call)) {
    struct conforming conforming = {fields[field].name, call->tool, field == FIELD_REWRITE, problem};
    if (field != FIELD_UPDATED_MCP_TOOL_OUTPUT) return conform(out, NULL, current, change, &conforming);
    buffer_format(problem, "`updatedMCPToolOutput` has no effect on %s; use `updatedToolOutput`", call->tool);
    return false;
  }
  bool both_objects = json_type(current) == JSON_OBJECT && json_type(change) == JSON_OBJECT;
  if (field == FIELD_REWRITE && both_objects)
    json_overlay(out, current, change);
  else
    buffer_add(out, json_source(change));
  return true;
}

static bool write_input(struct buffer *out, const struct json *current, enum field field, bool keeps_other_fields,
                        const struct json *change, struct buffer *problem) {
  if (!shape_check(change, &shape_object, fields[field].name, problem)) return false;
  if (keeps_other_fields)
    json_overlay(out, current, change);
  else
    buffer_add(out, json_source(change));
  return true;
}

const struct json *rewrite_apply(const struct call *call, const struct json *current, const struct reply *reply,
                                 struct buffer *problem) {
  enum field field = 0;
  while (!(reply->given & REWRITING_FIELDS & FIELD_BIT(field))) field++;
  /* A handler that was written for Bash does not know the other fields that such a tool needs. */
  bool keeps_other_fields = field == FIELD_REWRITE || call_stands_for_bash(call);
  struct buffer text = {0};
  bool written = call->type->traits & REWRITES_OUTPUT
                     ? write_output(&text, call, current, field, reply->values[field], problem)
                     : write_input(&text, current, field, keeps_other_fields, reply->values[field], problem);
  const struct json *rewritten = written ? json_parse(buffer_text(&text), problem) : NULL;
  if (!rewritten) buffer_free(&text);
  return rewritten;
}

/* Strings that the client checks against a fixed list or decodes, in the responses of its own tools. */
static bool is_structural(const struct json *key) {
  static const char *const names[] = {"type",          "mode",       "status", "cell_type",    "edit_mode",
                                      "old_cell_type", "media_type", "base64", "service_tier", NULL};
  struct buffer scratch = {0};
  bool structural = text_index_in(json_text(key, &scratch), names) >= 0;
  buffer_free(&scratch);
  return structural;
}

static void withhold(struct buffer *out, const struct json *value) {
  enum json_type type = json_type(value);
  if (type == JSON_OBJECT) {
    buffer_add_byte(out, '{');
    JSON_EACH_KEY(key, value) {
      json_copy_key(out, key);
      if (json_type(key + 1) == JSON_STRING && is_structural(key))
        buffer_add(out, json_source(key + 1));
      else
        withhold(out, key + 1);
    }
    buffer_add_byte(out, '}');
  } else if (type == JSON_ARRAY) {
    buffer_add_byte(out, '[');
    if (value->extent > 1) withhold(out, value + 1);
    buffer_add_byte(out, ']');
  } else {
    buffer_add(out, type == JSON_STRING && !json_is_string(value, "") ? TEXT(WITHHELD) : json_source(value));
  }
}

void rewrite_withhold(struct buffer *out, const struct call *call) {
  if (call_is_mcp(call))
    buffer_add(out, TEXT(WITHHELD));
  else
    withhold(out, call->original);
}
