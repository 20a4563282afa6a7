#include "effects/check.h"

#include "base/spelling.h"
#include "effects/phrase.h"
#include "json/shape.h"

static const struct shape description_shape, change_shape;

#define TEXT_MEMBER(name)                                                                                              \
  { name, &shape_string }
#define OPERAND_MEMBERS                                                                                                \
  TEXT_MEMBER("first"), TEXT_MEMBER("second"), TEXT_MEMBER("rest"), TEXT_MEMBER("sources"), TEXT_MEMBER("last")

static const struct shape operands_shape = {JSON_OBJECT,
                                            .members = (const struct shape_member[]){OPERAND_MEMBERS, {0}}};
static const struct shape when_shape = {JSON_OBJECT, .items = &change_shape};
static const struct shape subcommands_shape = {JSON_OBJECT, .items = &description_shape};
static const struct shape wraps_shape = {JSON_STRING, shell_wrapping_names};
static const struct shape role_shape = {JSON_STRING, shell_role_names};
static const struct shape remote_shape = SHAPE_CHOICE("host", "container", "new-container");
static const struct shape prints_shape = SHAPE_CHOICE("paths", "lines", "text");

static const struct shape_member change_members[] = {
    TEXT_MEMBER("effects"),
    TEXT_MEMBER("instead"),
    OPERAND_MEMBERS,
    TEXT_MEMBER("default"),
    {"operands", &operands_shape},
    {"prints", &prints_shape},
    {"recursive", &shape_boolean},
    {"follows_links", &shape_boolean},
    TEXT_MEMBER("only"),
    {"when", &when_shape},
    {"inspect", &shape_anything},
    {0},
};

static const struct shape_member description_members[] = {
    TEXT_MEMBER("options"),
    TEXT_MEMBER("inert"),
    TEXT_MEMBER("syntax"),
    {"operands", &operands_shape},
    TEXT_MEMBER("default"),
    TEXT_MEMBER("effects"),
    {"when", &when_shape},
    {"subcommands", &subcommands_shape},
    {"wraps", &wraps_shape},
    {"skips", &shape_count},
    TEXT_MEMBER("shell_text"),
    TEXT_MEMBER("folder"),
    TEXT_MEMBER("scope"),
    {"strict_order", &shape_boolean},
    {"loads_project", &shape_boolean},
    {"follows_links", &shape_boolean},
    TEXT_MEMBER("only"),
    {"remote", &remote_shape},
    TEXT_MEMBER("variables"),
    {"prints", &prints_shape},
    {"inspect", &shape_anything},
    TEXT_MEMBER("names"),
    {"role", &role_shape},
    TEXT_MEMBER("runs_settings"),
    TEXT_MEMBER("name"),
    TEXT_MEMBER("file"),
    TEXT_MEMBER("all_options"),
    {0},
};

static const struct shape change_shape = {JSON_OBJECT, .members = change_members};
static const struct shape description_shape = {JSON_OBJECT, .members = description_members};

static bool check_phrases(struct text phrases, struct buffer *problem) {
  struct phrase phrase;
  while (phrase_take(&phrases, &phrase, problem)) continue;
  return !problem->size;
}

static bool check_options(struct text options, struct buffer *problem) {
  for (struct text option; text_split(&options, ' ', &option);) {
    if (option.size > 1 && shell_byte_in(option.data[0], "-+")) continue;
    buffer_format(problem, "`%.*s` is no option; write one with its dashes, as in -f or --file=", (int)option.size,
                  option.data);
    return false;
  }
  return true;
}

static bool check_syntax(struct text words, struct buffer *problem) {
  for (struct text word; text_split(&words, ' ', &word);) {
    if (text_index_in(word, shell_trait_names) >= 0) continue;
    spelling_explain(problem, word, "word", "`syntax`", shell_trait_names);
    return false;
  }
  return true;
}

static bool check_texts(const struct json *part, bool built_in, struct buffer *problem);

static bool check_member(struct text key, const struct json *value, bool built_in, struct buffer *problem) {
  if (text_among(key, "effects instead first second rest sources last"))
    return check_phrases(json_plain_text(value), problem);
  if (text_is(key, "all_options")) return check_options(json_plain_text(value), problem);
  if (text_is(key, "syntax")) return check_syntax(json_plain_text(value), problem);
  if (text_is(key, "operands")) return check_texts(value, built_in, problem);
  if (text_is(key, "inspect") && !json_get(value, "route")) buffer_add_string(problem, "`inspect` must be a function");
  if (text_among(key, "names role runs_settings") && !built_in)
    buffer_format(problem, "`%.*s` is only for built-in descriptions; the file's name says which program this is",
                  (int)key.size, key.data);
  if (!text_among(key, "when subcommands")) return !problem->size;
  JSON_EACH_KEY(names, value) {
    if (!check_texts(names + 1, built_in, problem)) return false;
  }
  return true;
}

/* What a shape cannot say: the small languages inside the strings. */
static bool check_texts(const struct json *part, bool built_in, struct buffer *problem) {
  JSON_EACH_KEY(key, part) {
    if (!check_member(json_plain_text(key), key + 1, built_in, problem)) return false;
  }
  return true;
}

bool description_check(const struct json *description, bool built_in, struct buffer *problem) {
  return shape_check_members(description, description_members, "a description", problem) &&
         check_texts(description, built_in, problem);
}
