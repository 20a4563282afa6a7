#include "shell/escapes.h"

#include <string.h>

struct decoder {
  const char *at, *end;
  char *output;
};

static unsigned digit_value(char byte) {
  if (shell_is_digit(byte)) return (unsigned)(byte - '0');
  return shell_byte_in(byte, "abcdefABCDEF") ? (unsigned)((byte | ' ') - 'a' + 10) : 16;
}

static bool at_digit(const struct decoder *decoder, unsigned base) {
  return decoder->at < decoder->end && digit_value(*decoder->at) < base;
}

static unsigned read_number(struct decoder *decoder, unsigned base, int most_digits) {
  unsigned number = 0;
  while (most_digits-- > 0 && at_digit(decoder, base)) number = number * base + digit_value(*decoder->at++);
  return number;
}

static void put(struct decoder *decoder, unsigned byte) { *decoder->output++ = (char)(byte & 0xFF); }

static void put_utf8(struct decoder *decoder, unsigned code) {
  static const unsigned leads[] = {0x00, 0xC0, 0xE0, 0xF0};
  int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  put(decoder, leads[following] | code >> (6 * following));
  while (following-- > 0) put(decoder, 0x80 | (code >> (6 * following) & 0x3F));
}

static void decode_escape(struct decoder *decoder, enum shell_escapes style) {
  static const char letters[] = "abeEfnrtv\\'\"?", meanings[] = "\a\b\033\033\f\n\r\t\v\\'\"?";
  if (at_digit(decoder, 8)) {
    put(decoder, read_number(decoder, 8, style == SHELL_ESCAPES_OF_ECHO && *decoder->at == '0' ? 4 : 3));
    return;
  }
  char letter = *decoder->at++;
  if (shell_byte_in(letter, letters)) {
    put(decoder, (unsigned)meanings[strchr(letters, letter) - letters]);
  } else if (letter == 'x' && at_digit(decoder, 16)) {
    put(decoder, read_number(decoder, 16, 2));
  } else if (shell_byte_in(letter, "uU") && at_digit(decoder, 16)) {
    put_utf8(decoder, read_number(decoder, 16, letter == 'u' ? 4 : 8));
  } else if (letter == 'c' && decoder->at < decoder->end) {
    put(decoder, (unsigned)*decoder->at++ & 0x1F);
  } else {
    put(decoder, '\\');
    decoder->at--;
  }
}

struct text shell_unescape(struct shell_arena *arena, struct text text, enum shell_escapes style) {
  if (!text_has_any(text, "\\")) return text;
  char *start = shell_allocate(arena, text.size); /* No escape is shorter than its meaning. */
  struct decoder decoder = {text.data, text.data + text.size, start};
  while (decoder.at < decoder.end) {
    char byte = *decoder.at++;
    if (byte != '\\' || decoder.at == decoder.end) {
      *decoder.output++ = byte;
      continue;
    }
    decode_escape(&decoder, style);
    if (decoder.output[-1] == '\0') return text_between(start, decoder.output - 1);
  }
  return text_between(start, decoder.output);
}
