#include "json/shape.h"

#include "base/spelling.h"
#include "json/write.h"

#include <math.h>

enum { MOST_MEMBERS = 32, QUOTED_UNITS = 60 };

const struct shape shape_anything = {.type = JSON_ABSENT}, shape_boolean = {.type = JSON_BOOLEAN},
                   shape_amount = {.type = JSON_NUMBER}, shape_count = {.type = JSON_NUMBER, .counts = true},
                   shape_string = {.type = JSON_STRING}, shape_strings = {.type = JSON_ARRAY, .items = &shape_string},
                   shape_string_or_strings = {.type = JSON_ARRAY, .items = &shape_string, .or_one = true},
                   shape_object = {.type = JSON_OBJECT};

/* Where a value lies. It is spelt out only for a message. */
struct trail {
  const struct trail *outer;
  const char *name;
  const struct json *key;
  size_t index;
};

static bool check(const struct json *value, const struct shape *shape, const struct trail *trail,
                  struct buffer *problem);

static void spell(struct buffer *out, const struct trail *trail) {
  if (trail->outer) spell(out, trail->outer);
  if (trail->outer && !trail->index) buffer_add_byte(out, '.');
  if (trail->name)
    buffer_add_string(out, trail->name);
  else if (trail->key)
    json_add_text(out, trail->key);
  else
    buffer_format(out, "[%zu]", trail->index);
}

static void name_value(struct buffer *out, const struct trail *trail) {
  buffer_add_byte(out, '`');
  spell(out, trail);
  buffer_add_byte(out, '`');
}

static bool must(struct buffer *problem, const struct trail *trail, const char *demand) {
  name_value(problem, trail);
  buffer_format(problem, " must %s", demand);
  return false;
}

static bool check_choice(const struct json *value, const char *const *choices, const struct trail *trail,
                         struct buffer *problem) {
  for (const char *const *choice = choices; *choice; choice++)
    if (json_is_string(value, *choice)) return true;
  must(problem, trail, "be ");
  spelling_list(problem, choices, "or");
  buffer_add_string(problem, ", not ");
  buffer_add_printable(problem, json_source(value), QUOTED_UNITS);
  return false;
}

static bool applies(const struct shape_member *member, const struct json *variant) {
  struct text words = text_of(member->only_for), word;
  struct buffer scratch = {0};
  bool listed = !member->only_for;
  while (!listed && text_split(&words, ' ', &word)) listed = text_equal(word, json_text(variant, &scratch));
  buffer_free(&scratch);
  return listed;
}

static bool check_keys(const struct json *object, const char *const *names, const char *owner,
                       const struct trail *trail, struct buffer *problem) {
  struct buffer scratch = {0}, spelt = {0};
  bool known = true;
  JSON_EACH_KEY(key, object) {
    struct text name = json_text(key, &scratch);
    if ((known = text_index_in(name, names) >= 0)) continue;
    if (trail) name_value(&spelt, trail);
    spelling_explain(problem, name, "key", trail ? spelt.data : owner, names);
    break;
  }
  buffer_free(&scratch);
  buffer_free(&spelt);
  return known;
}

static bool check_members(const struct json *object, const struct shape_member *members, const char *owner,
                          const struct trail *trail, struct buffer *problem) {
  const struct json *variant = json_get(object, members[0].name);
  const char *names[MOST_MEMBERS + 1] = {0}, *missing = NULL;
  size_t count = 0;
  for (const struct shape_member *member = members; member->name && count < MOST_MEMBERS; member++) {
    if (!applies(member, variant)) continue;
    names[count++] = member->name;
    const struct json *value = json_get(object, member->name);
    if (!value && member->required && !missing) missing = member->name;
    if (value && !check(value, member->shape, &(struct trail){trail, member->name, NULL, 0}, problem)) return false;
  }
  if (!check_keys(object, names, owner, trail, problem)) return false;
  return !missing || must(problem, &(struct trail){trail, missing, NULL, 0}, "be given");
}

static bool check_items(const struct json *container, const struct shape *items, const struct trail *trail,
                        struct buffer *problem) {
  size_t index = 0;
  JSON_EACH_ITEM(item, container) {
    if (!check(item, items, &(struct trail){trail, NULL, NULL, ++index}, problem)) return false;
  }
  JSON_EACH_KEY(key, container) {
    if (!check(key + 1, items, &(struct trail){trail, NULL, key, 0}, problem)) return false;
  }
  return true;
}

static bool check_number(double number, const struct shape *shape, const struct trail *trail, struct buffer *problem) {
  if (shape->counts) return (number >= 0 && number == floor(number)) || must(problem, trail, "be a whole number");
  return number > 0 || must(problem, trail, "be above zero");
}

static bool is_empty_list(const struct json *value, const struct shape *shape) {
  return shape->type == JSON_ARRAY && json_type(value) == JSON_OBJECT && value->extent == 1;
}

static bool check(const struct json *value, const struct shape *shape, const struct trail *trail,
                  struct buffer *problem) {
  enum json_type type = json_type(value);
  if (shape->type == JSON_ABSENT) return type != JSON_NULL || must(problem, trail, "not be null");
  if (shape->or_one && type == shape->items->type) return check(value, shape->items, trail, problem);
  if (type != shape->type && !is_empty_list(value, shape)) {
    must(problem, trail, shape->or_one ? "be a string or " : "be ");
    buffer_format(problem, "%s, not %s", json_type_name(shape->type), json_type_name(type));
    return false;
  }
  if (shape->choices) return check_choice(value, shape->choices, trail, problem);
  if (shape->members) return check_members(value, shape->members, NULL, trail, problem);
  if (shape->items) return check_items(value, shape->items, trail, problem);
  return type != JSON_NUMBER || check_number(json_number(value), shape, trail, problem);
}

bool shape_check(const struct json *value, const struct shape *shape, const char *name, struct buffer *problem) {
  return check(value, shape, &(struct trail){.name = name}, problem);
}

bool shape_check_members(const struct json *object, const struct shape_member *members, const char *owner,
                         struct buffer *problem) {
  if (json_type(object) == JSON_OBJECT) return check_members(object, members, owner, NULL, problem);
  buffer_format(problem, "%s must be an object, not %s", owner, json_type_name(json_type(object)));
  return false;
}

void shape_write(struct buffer *out, const struct json *value, const struct shape *shape) {
  if (shape->type == JSON_ARRAY) {
    buffer_add_byte(out, '[');
    JSON_EACH_ITEM(item, value) {
      json_write_separator(out);
      shape_write(out, item, shape->items);
    }
    buffer_add_byte(out, ']');
  } else if (shape->members) {
    buffer_add_byte(out, '{');
    for (const struct shape_member *member = shape->members; member->name; member++) {
      const struct json *member_value = json_get(value, member->name);
      if (!member_value) continue;
      json_write_key(out, member->name);
      shape_write(out, member_value, member->shape);
    }
    buffer_add_byte(out, '}');
  } else {
    buffer_add(out, json_source(value));
  }
}
