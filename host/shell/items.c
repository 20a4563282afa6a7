/* Splits the input of xargs into items, where that input is known text. Where an option or a quote would change the
 * items in a way that is not followed here, they stay unknown. */
#include "shell/options.h"
#include "shell/walker.h"

enum { MOST_ITEMS = 64 };

static const char REPLACING[] = "-I -i --replace";
static const char COUNTING[] = "-n --max-args";
static const char DELIMITING[] = "-d --delimiter";
static const char NOT_FOLLOWED[] = "-a --arg-file -E -e -J -L -l --max-lines -R -S -s --max-chars";

size_t xargs_batch_size(const struct shell_command *command) {
  const struct shell_option *most = shell_find_option(command, COUNTING);
  if (shell_find_option(command, REPLACING)) return most ? 0 : 1;
  if (!most) return MOST_ITEMS;
  long size = most->value && word_is_certain(most->value) ? text_number(most->value->text) : 0;
  return size > 0 ? (size_t)size : 0;
}

/* An earlier command that has the same input may have taken a part of it. */
static bool shares_input(struct walker *walker, const struct shell_command *command) {
  shell_spend(walker->arena, command->index / 8);
  for (size_t i = 0; i < command->index; i++)
    if (walker->script->commands.items[i]->input == command->input) return true;
  return false;
}

static void add_item(struct walker *walker, struct shell_words *items, struct text text,
                     const struct shell_word *input) {
  struct shell_word item = {.text = text, .computed = true, .injected = true, .assumed = input->assumed || input->glob};
  item.glob = input->glob && text_has_any(text, "*?[");
  SHELL_PUSH(walker->arena, *items, item);
}

static struct shell_words split_at(struct walker *walker, const struct shell_word *input, char delimiter) {
  struct shell_words items = {0};
  for (struct text rest = input->text; rest.size && items.count <= MOST_ITEMS;) {
    struct text item = text_until(rest, text_find(rest, delimiter));
    add_item(walker, &items, item, input);
    rest = text_after(rest, item.size < rest.size ? item.size + 1 : item.size);
  }
  return items;
}

/* Blanks before an item are dropped. */
static struct shell_words split_at_any(struct walker *walker, const struct shell_word *input, const char *separators) {
  struct shell_words items = {0};
  struct text text = input->text;
  for (size_t start = 0; start < text.size && items.count <= MOST_ITEMS; start++) {
    if (shell_byte_in(text.data[start], " \t\n")) continue;
    size_t end = start;
    while (end < text.size && !shell_byte_in(text.data[end], separators)) end++;
    add_item(walker, &items, text_after(text_until(text, end), start), input);
    start = end;
  }
  return items;
}

static struct shell_words split_input(struct walker *walker, const struct shell_command *command,
                                      const struct shell_word *input) {
  const struct shell_words unknown = {0};
  const struct shell_option *delimiter = shell_find_option(command, DELIMITING);
  bool takes_lines = shell_find_option(command, REPLACING) != NULL;
  bool takes_all = shell_find_option(command, "-0 --null") != NULL;
  if (input->glob && (delimiter || takes_lines || takes_all)) return unknown;
  if (takes_all) return delimiter ? unknown : split_at(walker, input, '\0');
  if (delimiter) {
    if (!delimiter->value || !word_is_certain(delimiter->value)) return unknown;
    struct text byte = text_is(delimiter->value->text, "\\n") ? TEXT("\n") : delimiter->value->text;
    return byte.size == 1 ? split_at(walker, input, byte.data[0]) : unknown;
  }
  if (text_has_any(input->text, "'\"\\\r\f\v")) return unknown;
  return split_at_any(walker, input, takes_lines ? "\n" : " \t\n");
}

/* Known text cannot hold a NUL, so the items of `printf '%s\0' a b` are taken from its words. They are only likely,
 * because other commands may write to the same pipe. */
static struct shell_words items_of_printf(struct walker *walker, const struct shell_command *printer) {
  struct shell_words items = {0};
  if (!printer || printer->known->role != ROLE_PRINTF || !printer->operands.count) return items;
  struct text format = shell_operand(printer, 0)->text;
  if (!text_is(format, "%s\\0")) return items;
  for (size_t i = 1; i < printer->operands.count; i++) {
    struct shell_word word = *shell_operand(printer, i);
    if (!text_known(word.text)) return (struct shell_words){0};
    word.assumed = true;
    add_item(walker, &items, word.text, &word);
  }
  return items;
}

struct shell_words xargs_items(struct walker *walker, const struct shell_command *command) {
  struct shell_words items = {0};
  if (shell_find_option(command, NOT_FOLLOWED) || !xargs_batch_size(command)) return items;
  if (command->input && text_known(command->input->text)) {
    struct shell_word input = *command->input;
    input.assumed |= shares_input(walker, command);
    shell_spend(walker->arena, input.text.size / 16);
    items = split_input(walker, command, &input);
  } else if (shell_find_option(command, "-0 --null")) {
    items = items_of_printf(walker, command->feeder);
  }
  return items.count <= MOST_ITEMS ? items : (struct shell_words){0};
}
