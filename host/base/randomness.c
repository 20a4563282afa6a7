#include "base/randomness.h"

#include <string.h>

/* Of the pairs in a shortest text, about eight are unusual in a random key, and about two in a name in camel case.
 * Half of the pairs in a hexadecimal key are ordinary, so that is known by its length too. */
enum { PAIRS = SHORTEST_RANDOM_TEXT - 1, FEWEST_UNUSUAL_PAIRS = 5, FEWEST_HEX_DIGITS = 20 };

/* For each letter, those that often follow it in English words. */
static const char *const followers[] = {
    "bcdfgiklmnprstuvwxy",
    "aeilorsuy",
    "aehiklorstuy",
    "abeilorsuy",
    "abcdfgilmnopqrstvwxy",
    "aeilortuy",
    "aehilnorsu",
    "aeiortuy",
    "abcdefgklmnoprstvxz",
    "aeosuw",
    "aeins",
    "adefiostuvy",
    "abeilopsuy",
    "acdefgikostuvy",
    "abcdfgiklmnprstuvwxy",
    "aehilorstuy",
    "lu",
    "acdefgiklmnopstuvy",
    "acehiklmopqtuwy",
    "acehiloprsuwy",
    "abcdefgilmnprst",
    "aeio",
    "aehinors",
    "aceipt",
    "elmnopst",
    "aeio",
};

static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return is_lower(c) || is_upper(c); }
static int to_lower(char c) { return is_upper(c) ? c - 'A' + 'a' : c; }
static bool is_hex(char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); }

/* A file in UTF-16 prints with a NUL after each character. */
static bool is_in_word(char c) { return !c || (c > ' ' && c <= '~'); }

/* Those that password generators use, and that seldom join words. */
static bool is_symbol(char c) { return c == '!' || (c >= '#' && c <= '&') || c == '*' || c == '@' || c == '^'; }

/* Placeholders repeat a character, or count up, as in `xxxx`, `1234` and `abcd`. */
static bool is_predictable(char first, char second) { return second == first || second == first + 1; }

static bool is_unusual(char first, char second) {
  if (is_predictable(first, second)) return false;
  if (is_letter(first) && is_letter(second)) {
    if (is_lower(first) && is_upper(second)) return true;
    return !strchr(followers[to_lower(first) - 'a'], to_lower(second));
  }
  if (is_digit(first) && is_digit(second)) return false;
  bool first_counts = is_letter(first) || is_digit(first) || is_symbol(first);
  bool second_counts = is_letter(second) || is_digit(second) || is_symbol(second);
  return first_counts && second_counts;
}

static bool is_random_word(struct text word) {
  unsigned latest = 0; /* a bit for each pair, set if it is unusual */
  unsigned unusual = 0, hex_digits = 0;
  char first = ' ';
  for (size_t i = 0; i < word.size; i++) {
    char second = word.data[i];
    if (!second) continue;
    latest = latest << 1 | is_unusual(first, second);
    unusual += latest & 1;
    unusual -= latest >> PAIRS & 1;
    if (is_hex(second))
      hex_digits += !is_predictable(first, second);
    else if (second != '-')
      hex_digits = 0;
    if (unusual >= FEWEST_UNUSUAL_PAIRS || hex_digits >= FEWEST_HEX_DIGITS) return true;
    first = second;
  }
  return false;
}

bool text_has_random_part(struct text text) {
  size_t start = 0;
  for (size_t end = 0; end <= text.size; end++) {
    if (end < text.size && is_in_word(text.data[end])) continue;
    struct text word = {text.data + start, end - start};
    if (word.size >= SHORTEST_RANDOM_TEXT && is_random_word(word)) return true;
    start = end + 1;
  }
  return false;
}
