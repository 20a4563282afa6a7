/* The JSON scanner, the overlay, and the way through Lua and back. */
#include "state.h"
#include "json/overlay.h"
#include "json/scan.h"
#include "json/write.h"

static const char round_trip[] =
    "local json = require 'luahook.json'\n"
    "local function same(a, b)\n"
    "  if type(a) ~= 'table' or type(b) ~= 'table' then return a == b end\n"
    "  for key, item in pairs(a) do if not same(item, b[key]) then return false end end\n"
    "  for key in pairs(b) do if a[key] == nil then return false end end\n"
    "  return true\n"
    "end\n"
    "local function touch(value)\n"
    "  if type(value) ~= 'table' then return end\n"
    "  touch(select(2, next(value)))\n"
    "  if #value > 0 then value[#value + 1] = 0.1 else value.new = '\\0' end\n"
    "end\n"
    "return function(text)\n"
    "  local value = json.decode(text)\n"
    "  if value == nil or value == 1 / 0 or value == -1 / 0 or not utf8.len(text) then return end\n"
    "  assert(same(value, json.decode(json.encode(value))), 'untouched')\n"
    "  touch(value)\n"
    "  assert(same(value, json.decode(json.encode(value))), 'changed')\n"
    "end";

/* Arriving in pieces must make no difference. */
static void check_in_pieces(struct text text, const struct json *whole) {
  struct json_scanner scanner = {0};
  enum json_status status = JSON_INCOMPLETE;
  size_t size = 0;
  while (status == JSON_INCOMPLETE && size < text.size) {
    size += 1 + (size_t)(text.data[size] & 3);
    if (size > text.size) size = text.size;
    status = json_scan(&scanner, (struct text){text.data, size}, size == text.size);
  }
  if (whole && (status != JSON_COMPLETE || scanner.values->extent != whole->extent)) abort();
  if (!whole && status == JSON_COMPLETE && size == text.size) abort();
  free(scanner.values);
}

static void check_is_json(struct buffer *written) {
  struct json *parsed = json_parse(buffer_text(written), NULL);
  if (!parsed) abort();
  free(parsed);
  buffer_free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct text text = {(const char *)data, size};
  struct buffer problem = {0}, written = {0}, valid = {0};
  struct json *value = json_parse(text, &problem);
  if (!value && !problem.size) abort();
  check_in_pieces(text, value);

  json_write_string(&written, text);
  buffer_add_valid(&valid, buffer_text(&written));
  if (text_valid_size(buffer_text(&valid)) != valid.size) abort();
  check_is_json(&valid);
  check_is_json(&written);

  const struct json *base = json_first(value, JSON_ARRAY);
  json_overlay(&written, base, base ? json_next(value, base) : value);
  check_is_json(&written);

  check_in_lua(round_trip, data, size);
  free(value);
  buffer_free(&problem);
  return 0;
}
