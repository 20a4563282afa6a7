#include "json/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum expected { VALUE, VALUE_OR_CLOSE, KEY, KEY_OR_CLOSE, COLON, COMMA_OR_CLOSE, NOTHING };
enum step { ADVANCED, STARVED, FAILED };

/* A reply wraps part of an event in a few levels of its own. */
enum { WRAPPING_DEPTH = 8 };

static enum step fail(struct json_scanner *scanner, const char *problem) {
  scanner->problem = problem;
  return FAILED;
}

static bool begin_value(struct json_scanner *scanner) {
  if (scanner->count == scanner->capacity) {
    size_t capacity = scanner->capacity + scanner->capacity / 2 + 16;
    struct json *values = realloc(scanner->values, capacity * sizeof *values);
    if (!values) return false;
    scanner->values = values;
    scanner->capacity = capacity;
  }
  scanner->values[scanner->count++] = (struct json){.offset = scanner->at, .extent = 1};
  return true;
}

static enum step end_value(struct json_scanner *scanner, struct json *value) {
  value->size = (uint32_t)(scanner->at - value->offset);
  scanner->expected = scanner->expected == KEY ? COLON : scanner->open ? COMMA_OR_CLOSE : NOTHING;
  return ADVANCED;
}

/* Skips eight bytes at a time while none is a quote, a backslash or a control character. */
static size_t skip_plain(struct text text, size_t at) {
  const uint64_t ones = 0x0101010101010101, tops = ones << 7;
  for (uint64_t word; at + sizeof word <= text.size; at += sizeof word) {
    memcpy(&word, text.data + at, sizeof word);
    uint64_t special = ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones) | (word - ones * ' ');
    if (special & ~word & tops) break;
  }
  while (at < text.size && text.data[at] != '"' && text.data[at] != '\\' && (unsigned char)text.data[at] >= ' ') at++;
  return at;
}

static enum step scan_escape(struct json_scanner *scanner, struct text rest) {
  if (rest.size < 2) return STARVED;
  size_t size = rest.data[1] == 'u' ? 6 : 2;
  bool valid = rest.data[1] && strchr("n\"\\t/bfru", rest.data[1]);
  for (size_t i = 2; i < size && i < rest.size; i++) valid = valid && isxdigit((unsigned char)rest.data[i]);
  if (!valid) return fail(scanner, "a bad escape in a string (write a backslash as \\\\)");
  if (rest.size < size) return STARVED;
  scanner->at += size;
  return ADVANCED;
}

static enum step scan_string(struct json_scanner *scanner, struct text text) {
  for (;;) {
    scanner->at = skip_plain(text, scanner->at);
    if (scanner->at == text.size) return STARVED;
    if (text.data[scanner->at] == '"') break;
    if (text.data[scanner->at] != '\\') return fail(scanner, "a line break or control character inside a string");
    enum step step = scan_escape(scanner, text_after(text, scanner->at));
    if (step != ADVANCED) return step;
  }
  scanner->at++;
  scanner->in_string = false;
  return end_value(scanner, &scanner->values[scanner->count - 1]);
}

static bool take_byte(struct text *rest, const char *choices) {
  bool found = rest->size && rest->data[0] && strchr(choices, rest->data[0]);
  *rest = text_after(*rest, found);
  return found;
}

static bool take_digits(struct text *rest) {
  size_t count = 0;
  while (count < rest->size && isdigit((unsigned char)rest->data[count])) count++;
  *rest = text_after(*rest, count);
  return count > 0;
}

static bool is_number(struct text word) {
  take_byte(&word, "-");
  if (!take_byte(&word, "0") && !take_digits(&word)) return false;
  if (take_byte(&word, ".") && !take_digits(&word)) return false;
  if (!take_byte(&word, "eE")) return !word.size;
  take_byte(&word, "+-");
  return take_digits(&word) && !word.size;
}

static bool is_word_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '-' || byte == '+' || byte == '.';
}

/* A number, true, false or null. */
static enum step scan_word(struct json_scanner *scanner, struct text text, bool final) {
  while (scanner->at < text.size && is_word_byte(text.data[scanner->at])) scanner->at++;
  if (scanner->at == text.size && (!final || scanner->open)) return STARVED;
  struct json *value = &scanner->values[scanner->count - 1];
  struct text word = {text.data + value->offset, scanner->at - value->offset};
  scanner->in_word = false;
  if (is_number(word) || text_is(word, "true") || text_is(word, "false") || text_is(word, "null"))
    return end_value(scanner, value);
  scanner->at = value->offset;
  return fail(scanner, "expected a value");
}

/* While a container is open, its `extent` holds the container around it. */
static enum step open_container(struct json_scanner *scanner, char bracket) {
  if (++scanner->depth > JSON_MAX_DEPTH + (scanner->wrapping ? WRAPPING_DEPTH : 0))
    return fail(scanner, "nested more than 1,000 levels deep");
  scanner->values[scanner->count - 1].extent = (uint32_t)scanner->open;
  scanner->open = scanner->count;
  scanner->expected = bracket == '{' ? KEY_OR_CLOSE : VALUE_OR_CLOSE;
  scanner->at++;
  return ADVANCED;
}

static enum step close_container(struct json_scanner *scanner) {
  struct json *container = &scanner->values[scanner->open - 1];
  uint32_t extent = (uint32_t)(scanner->count - scanner->open + 1);
  scanner->open = container->extent;
  container->extent = extent;
  scanner->depth--;
  scanner->at++;
  return end_value(scanner, container);
}

static enum step start_value(struct json_scanner *scanner, char byte) {
  if (byte == ']' || byte == '}') return fail(scanner, "expected a value (is there a comma too many?)");
  if (scanner->expected == KEY && byte != '"') return fail(scanner, "expected a name in double quotes");
  if (!begin_value(scanner)) return fail(scanner, "too many values to fit in memory");
  if (byte == '{' || byte == '[') return open_container(scanner, byte);
  scanner->in_string = byte == '"';
  scanner->in_word = byte != '"';
  scanner->at += scanner->in_string;
  return ADVANCED;
}

static enum step scan_punctuation(struct json_scanner *scanner, struct text text) {
  char byte = text.data[scanner->at];
  bool in_object = scanner->open && text.data[scanner->values[scanner->open - 1].offset] == '{';
  bool closes = byte == (in_object ? '}' : ']');
  if (byte == '/') return fail(scanner, "JSON has no comments");
  switch (scanner->expected) {
  case NOTHING: return fail(scanner, "more text after the end of the value");
  case COLON:
    if (byte != ':') return fail(scanner, "expected a colon");
    scanner->expected = VALUE;
    break;
  case COMMA_OR_CLOSE:
    if (closes) return close_container(scanner);
    if (byte != ',') return fail(scanner, in_object ? "expected a comma or }" : "expected a comma or ]");
    scanner->expected = in_object ? KEY : VALUE;
    break;
  case KEY_OR_CLOSE:
  case VALUE_OR_CLOSE:
    if (closes) return close_container(scanner);
    scanner->expected = in_object ? KEY : VALUE;
    return start_value(scanner, byte);
  default: return start_value(scanner, byte);
  }
  scanner->at++;
  return ADVANCED;
}

static enum step scan_step(struct json_scanner *scanner, struct text text, bool final) {
  if (scanner->in_string) return scan_string(scanner, text);
  if (scanner->in_word) return scan_word(scanner, text, final);
  for (; scanner->at < text.size; scanner->at++) {
    char byte = text.data[scanner->at];
    if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t') return scan_punctuation(scanner, text);
  }
  return STARVED;
}

static enum step scan_available(struct json_scanner *scanner, struct text text, bool final) {
  if (text.size > UINT32_MAX) return fail(scanner, "larger than 4 GB");
  if (text_is_utf16(text)) return fail(scanner, "saved as UTF-16; save it as UTF-8");
  if (!scanner->at && !final && text.size < 3 && text_starts_with(text, "\xEF")) return STARVED;
  if (!scanner->at) scanner->at = text.size - text_without_bom(text).size;
  enum step step;
  do step = scan_step(scanner, text, final);
  while (step == ADVANCED);
  return step;
}

enum json_status json_scan(struct json_scanner *scanner, struct text text, bool final) {
  if (scan_available(scanner, text, final) == FAILED) return JSON_INVALID;
  if (scanner->expected != NOTHING) {
    scanner->problem = scanner->count ? "cut off before its end" : "empty";
    return final ? JSON_INVALID : JSON_INCOMPLETE;
  }
  for (size_t i = 0; i < scanner->count; i++) scanner->values[i].data = text.data + scanner->values[i].offset;
  return JSON_COMPLETE;
}

void json_explain(const struct json_scanner *scanner, struct text text, struct buffer *problem) {
  size_t line = 1, line_start = 0;
  for (size_t i = 0; i < scanner->at; i++)
    if (text.data[i] == '\n') line++, line_start = i + 1;
  struct text before = text_without_bom((struct text){text.data + line_start, scanner->at - line_start});
  buffer_format(problem, "line %zu, column %zu: %s", line, text_units(before) + 1, scanner->problem);
  const char *stray = scanner->in_string ? NULL : text_explain_stray(text_after(text, scanner->at));
  if (stray) buffer_format(problem, ", but there is %s", stray);
}

static struct json *parse(struct json_scanner scanner, struct text text, struct buffer *problem) {
  if (json_scan(&scanner, text, true) == JSON_COMPLETE) return scanner.values;
  if (problem) json_explain(&scanner, text, problem);
  free(scanner.values);
  return NULL;
}

struct json *json_parse(struct text text, struct buffer *problem) {
  return parse((struct json_scanner){0}, text, problem);
}

struct json *json_parse_wrapping(struct text text, struct buffer *problem) {
  return parse((struct json_scanner){.wrapping = true}, text, problem);
}

const struct json *json_parse_copy(struct text text, struct buffer *problem) {
  return text.size ? json_parse_wrapping((struct text){text_copy(text), text.size}, problem) : NULL;
}
