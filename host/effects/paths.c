/* Turns a word into effects on the files that it names, be it a path, a glob, or known only in part. */
#include "effects/analysis.h"
#include "os/folder.h"
#include "os/path.h"

#include <stdlib.h>

enum { LONGEST_PATH = 4096, MOST_FILTERS = 8 };

static struct text keep_and_free(struct shell_arena *arena, char *string) {
  struct text kept = keep_text(arena, text_of(string));
  free(string);
  return kept;
}

static struct text fold(struct shell_arena *arena, struct text folder, struct text word) {
  shell_spend(arena, (folder.size + word.size) / 4);
  char *path = shell_allocate(arena, folder.size + word.size + 3);
  size_t size = path_fold(path, folder, word);
  path[size] = '\0';
  return (struct text){path, size};
}

/* The size of the start of `word` that ends with its last `..`, or 0. */
static size_t size_through_last_parent(struct text word) {
  size_t size = 0;
  struct text rest = word;
  for (struct text name; text_split(&rest, '/', &name);)
    if (text_is(name, "..")) size = (size_t)(name.data + name.size - word.data);
  return size;
}

/* After a link, `..` leads up from the link's target, so it cannot be folded as text. Only `cd` does that. */
struct text resolve_word(struct examination *examination, struct text folder, struct text word) {
  struct text folded = fold(examination->arena, folder, word);
  struct text above = text_until(word, size_through_last_parent(word));
  enum shell_role role = examination->command->known->role;
  if (!above.size || !sees_disk(examination) || role == ROLE_CD || role == ROLE_PUSHD) return folded;
  if (!text_known(above) || (above.data[0] != '/' && !text_known(folder)) || word.size > LONGEST_PATH) return folded;
  const char *start = above.data[0] == '/' ? "/" : keep_text(examination->arena, folder).data;
  struct text joined = keep_and_free(examination->arena, path_child(start, keep_text(examination->arena, above).data));
  struct text real = keep_and_free(examination->arena, path_real(joined.data));
  struct text below = text_after(word, above.size);
  while (text_starts_with(below, "/")) below = text_after(below, 1);
  return fold(examination->arena, real, below);
}

static bool is_stream(struct text path) {
  return text_among(path, "/dev/null /dev/zero /dev/random /dev/urandom /dev/stdout /dev/stderr /dev/tty");
}

static void add_on_path(struct examination *examination, struct effect effect, struct text path) {
  if (is_stream(path) && effect.kind != EFFECT_DELETE) return;
  if (effect.recursive && sees_disk(examination) && entry_is_any_file(path.data))
    effect.recursive = effect.partial = false;
  effect.path = path;
  add_effect(examination, effect);
}

/* The folder that holds all which `path` can stand for, where its bytes from `open` on are not fixed. */
static struct text folder_above(struct shell_arena *arena, struct text path, size_t open) {
  while (open > 0 && path.data[open] != '/') open--;
  if (path.data[open] != '/') return TEXT("");
  return keep_text(arena, text_until(path, open ? open : 1));
}

static void add_on_part_of(struct examination *examination, struct effect effect, struct text folder) {
  effect.partial = folder.size > 0;
  effect.recursive = effect.recursive || effect.partial;
  effect.path = folder;
  add_effect(examination, effect);
}

/* The command that printed the paths which `word` holds, past those that only pass lines on. */
static const struct shell_command *lister_behind(const struct shell_word *word, bool *thinned) {
  const struct shell_command *feeder = text_equal(word->text, SHELL_UNKNOWN) ? word->feeder : NULL;
  for (int filters = 0; feeder && feeder->findings && filters < MOST_FILTERS; filters++) {
    if (feeder->findings->prints == PRINTS_PATHS) return feeder;
    if (feeder->findings->prints != PRINTS_LINES || feeder->findings->effects.count) return NULL;
    *thinned = true;
    feeder = feeder->feeder;
  }
  return NULL;
}

/* `ls src` prints the names in that folder, which are no paths from here. */
static bool gives_bare_names(const struct examination *examination, const struct effect *listed) {
  if (!listed->listing || listed->recursive || !listed->path.size) return false;
  if (text_equal(listed->path, examination->command->folder)) return false;
  return !sees_disk(examination) || entry_type_followed(listed->path.data) == ENTRY_FOLDER;
}

/* False where the word does not come from such a command, or may name other files too. */
static bool add_on_listed(struct examination *examination, struct effect effect, const struct shell_word *word) {
  bool thinned = false, found = false, has_bare_names = false;
  const struct shell_command *lister = lister_behind(word, &thinned);
  if (!lister || lister == examination->command) return false;
  for (size_t i = 0; i < lister->findings->effects.count; i++) {
    const struct effect *listed = &lister->findings->effects.items[i];
    if (listed->kind != EFFECT_READ || (!listed->path.size && !listed->pattern.size && !listed->remote)) continue;
    if (gives_bare_names(examination, listed)) {
      has_bare_names = true;
      continue;
    }
    struct effect each = effect;
    each.path = listed->path;
    each.resource = listed->resource;
    each.pattern = listed->pattern;
    each.fields = listed->fields;
    each.recursive = true;
    each.partial = thinned || listed->partial || !listed->recursive || !text_is(listed->how, "names");
    add_effect(examination, each);
    found = true;
  }
  /* Only find's own -exec is sure to keep each name in one piece. */
  if (found && lister != examination->command->parent)
    add_unknown(examination, "word", word->written.size ? word->written : word->text, "is known only at run time");
  return found && !has_bare_names;
}

static void add_on_unknown(struct examination *examination, struct effect effect, const struct shell_word *word,
                           struct text path) {
  if (text_starts_with(word->text, "/dev/fd/") || add_on_listed(examination, effect, word)) return;
  effect.pattern = path;
  bool names_folder = text_has_any(text_until(word->text, text_find(word->text, '\0')), "/");
  bool is_below_known_folder = text_known(word->text) || (names_folder && !text_starts_with(word->text, "./"));
  struct text folder = folder_above(examination->arena, path, text_find(path, '\0'));
  if (is_below_known_folder && !text_is(folder, "/"))
    add_on_part_of(examination, effect, folder);
  else
    add_effect(examination, effect);
  add_unknown(examination, "word", word->written.size ? word->written : word->text,
              "names a file that is known only at run time");
}

/* `rm -r link/` empties the folder that the link leads to. */
static struct text path_to_delete(struct examination *examination, struct text word, struct text path) {
  bool goes_through = text_ends_with(word, "/") || text_ends_with(word, "/.");
  if (!goes_through || !sees_disk(examination) || entry_type_of(path.data) != ENTRY_LINK) return path;
  return keep_and_free(examination->arena, path_real(path.data));
}

static void add_on_plain_word(struct examination *examination, struct effect effect, struct text word,
                              struct text folder) {
  struct text path = resolve_word(examination, folder, word);
  add_on_path(examination, effect, effect.kind == EFFECT_DELETE ? path_to_delete(examination, word, path) : path);
}

static void add_on_glob(struct examination *examination, struct effect effect, const struct shell_word *word,
                        struct text folder) {
  const struct word_notes *notes = expand_glob(examination, word);
  effect.pattern = resolve_word(examination, folder, word->text);
  if (notes->too_wide) {
    size_t wildcard = first_wildcard(word->text);
    struct text fixed =
        wildcard < word->text.size ? folder_above(examination->arena, word->text, wildcard) : word->text;
    add_on_part_of(examination, effect, resolve_word(examination, folder, fixed));
    if (size_through_last_parent(word->text) > wildcard)
      add_unknown(examination, "word", word->text, "may lead anywhere");
    return;
  }
  for (size_t i = 0; i < notes->matches.count; i++)
    add_on_plain_word(examination, effect, notes->matches.items[i], folder);
  if (!notes->matches.count) add_on_plain_word(examination, effect, word->text, folder);
}

/* `cd build; rm -r *` runs in the first folder if there is no `build`. */
static bool cd_will_fail(const struct examination *examination, struct text folder) {
  const struct shell_command *command = examination->command;
  if (!sees_disk(examination) || !text_known(command->fallback_folder) || !text_equal(folder, command->folder))
    return false;
  if (!text_known(folder) || was_changed(examination, folder)) return false;
  return entry_type_followed(keep_text(examination->arena, folder).data) != ENTRY_FOLDER;
}

static void add_after_failed_cd(struct examination *examination, struct effect effect, const struct shell_word *word) {
  struct shell_command *command = examination->command;
  struct shell_word copy = *word; /* Its matches in the other folder must not replace those in this one. */
  struct text shell_folder = command->shell_folder;
  effect.after_failed_cd = true;
  command->shell_folder = command->fallback_folder;
  add_on_word(examination, effect, &copy, command->fallback_folder);
  command->shell_folder = shell_folder;
}

void add_on_word(struct examination *examination, struct effect effect, const struct shell_word *word,
                 struct text folder) {
  if (!word->text.size) return;
  if (examination->command->remote) {
    if (!add_on_listed(examination, effect, word)) add_remote(examination, effect, word->text);
    return;
  }
  struct text path = fold(examination->arena, folder, word->text);
  if (path.size > LONGEST_PATH) {
    add_effect(examination, effect);
    add_unknown(examination, "word", text_until(word->text, 80), "is too long for a path");
  } else if (!text_known(path)) {
    add_on_unknown(examination, effect, word, path);
  } else if (word->glob) {
    add_on_glob(examination, effect, word, folder);
  } else {
    add_on_plain_word(examination, effect, word->text, folder);
  }
  bool is_relative = word->text.data[0] != '/' && word->text.data[0] != '\0';
  if (is_relative && !effect.after_failed_cd && cd_will_fail(examination, folder))
    add_after_failed_cd(examination, effect, word);
}
