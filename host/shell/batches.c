/* xargs, parallel and find, which put items into the commands that they run. Only those of xargs may be known. */
#include "shell/options.h"
#include "shell/walker.h"

/* The size of the placeholder at the start of `text`, or 0. An empty `marker` is parallel's {}, {.}, {2} and so on. */
static size_t placeholder_size(struct text text, struct text marker) {
  if (marker.size) return text_equal(text_until(text, marker.size), marker) ? marker.size : 0;
  if (!text_starts_with(text, "{")) return 0;
  size_t size = 1;
  while (size < text.size && shell_byte_in(text.data[size], "0123456789./#%")) size++;
  return size < text.size && text.data[size] == '}' ? size + 1 : 0;
}

static struct shell_word unknown_item(const struct walker *walker) {
  return (struct shell_word){
      .text = SHELL_UNKNOWN, .computed = true, .injected = true, .feeder = walker->surroundings.feeder};
}

static bool fill_word(struct walker *walker, struct shell_word *word, struct text marker,
                      const struct shell_word *item) {
  struct shell_builder filled = {0};
  size_t start = 0, intact = text_find(word->text, '\0');
  shell_spend(walker->arena, word->text.size * (1 + marker.size / 16));
  for (size_t i = 0; i < word->text.size; i++) {
    size_t size = placeholder_size(text_after(word->text, i), marker);
    if (!size) continue;
    shell_append(walker->arena, &filled, text_after(text_until(word->text, i), start));
    shell_append(walker->arena, &filled, item->text);
    if (i < intact) intact = i;
    start = i + size;
    i = start - 1;
  }
  if (start == 0) return false;
  shell_append(walker->arena, &filled, text_after(word->text, start));
  word->text = filled.text;
  word->computed = word->injected = true;
  word->assumed |= item->assumed || (word->glob && text_known(item->text));
  word->feeder = item->feeder;
  /* Only the bytes before the first placeholder are still where the pieces say. */
  struct shell_piece first = word->pieces.count ? word->pieces.items[0] : (struct shell_piece){.offset = intact};
  word->pieces.count = 0;
  if (first.offset >= intact) return true;
  first.origin = text_until(first.origin, intact - first.offset);
  SHELL_PUSH(walker->arena, word->pieces, first);
  return true;
}

/* A copy of `words` with `items` in it: the first at each placeholder, or all at the end if none and it `appends`. */
static struct shell_words fill(struct walker *walker, struct shell_words words, const struct text *marker, bool appends,
                               struct shell_words items) {
  struct shell_words filled = {0};
  for (size_t i = 0; i < words.count; i++) {
    struct shell_word word = words.items[i];
    if (marker && fill_word(walker, &word, *marker, items.items)) appends = false;
    SHELL_PUSH(walker->arena, filled, word);
  }
  for (size_t i = 0; appends && i < items.count; i++) SHELL_PUSH(walker->arena, filled, items.items[i]);
  walker->script->only_commands = false;
  return filled;
}

static struct shell_words fill_unknown(struct walker *walker, struct shell_words words, const struct text *marker,
                                       bool appends) {
  struct shell_word item = unknown_item(walker);
  return fill(walker, words, marker, appends, (struct shell_words){&item, 1});
}

static void run_batch(struct walker *walker, struct shell_words words) {
  walker->surroundings.input = NULL;
  walker->surroundings.feeder = NULL;
  run_words(walker, words, (struct shell_pairs){0});
}

static bool holds_marker(struct text text, struct text marker) {
  for (size_t i = 0; i < text.size; i++)
    if (placeholder_size(text_after(text, i), marker)) return true;
  return false;
}

void launch_xargs(struct walker *walker, const struct shell_command *command) {
  struct shell_words words = shell_trailing_words(command);
  const struct shell_option *replace = shell_find_option(command, "-I -i -J --replace");
  struct text marker = replace && replace->value && replace->value->text.size ? replace->value->text : TEXT("{}");
  if (!words.count) return;
  struct shell_words items = xargs_items(walker, command);
  /* Versions differ in whether they put an item into the program's name. */
  bool is_unclear =
      replace && ((replace->value && !word_is_certain(replace->value)) || holds_marker(words.items[0].text, marker));
  if (!items.count || is_unclear) {
    run_batch(walker, fill_unknown(walker, words, replace ? &marker : NULL, true));
    return;
  }
  size_t batch_size = xargs_batch_size(command);
  for (size_t first = 0; first < items.count; first += batch_size) {
    size_t left = items.count - first;
    struct shell_words batch = {items.items + first, left < batch_size ? left : batch_size};
    run_batch(walker, fill(walker, words, replace ? &marker : NULL, !replace, batch));
  }
}

static bool needs_shell(struct shell_words words) {
  for (size_t i = 1; i < words.count; i++) {
    struct text word = words.items[i].text;
    if (text_among(word, "; | && || > >>") || text_contains(word, "$(") || text_has_any(word, "`")) return true;
  }
  return text_has_any(words.items[0].text, " \t\n;|&<>");
}

void launch_repeated(struct walker *walker, struct shell_words words) {
  if (words.count && needs_shell(words))
    launch_shell(walker, keep_word(walker, join_words(walker, words)), (struct shell_words){0});
  else
    run_batch(walker, words);
}

void launch_parallel(struct walker *walker, const struct shell_command *command) {
  struct shell_words all = shell_trailing_words(command), words = {all.items, 0};
  while (words.count < all.count && !text_starts_with(all.items[words.count].text, ":::")) words.count++;
  if (words.count) {
    const struct shell_option *replace = shell_find_option(command, "-I");
    struct text marker = replace && replace->value ? replace->value->text : TEXT("");
    launch_repeated(walker, fill_unknown(walker, words, &marker, true));
  } else if (all.count == 0) {
    launch_input(walker, all);
  } else {
    for (size_t i = 1; i < all.count; i++) launch_shell(walker, &all.items[i], (struct shell_words){0});
  }
}

void launch_find(struct walker *walker, const struct shell_command *command) {
  struct state before = walker->state;
  bool appends = !(command->known->traits & NO_BUNDLES); /* fd does, and find does not. */
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (option->value || option->word_after == option->word + 1) continue;
    struct shell_words words = {command->words.items + option->word + 1, option->word_after - option->word - 1};
    if (text_among(option->name, "-execdir -okdir")) change_folder(walker, NULL);
    walker->surroundings.feeder = command;
    run_batch(walker, fill_unknown(walker, words, &TEXT("{}"), appends));
    walker->state = before;
  }
}
