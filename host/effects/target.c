/* Turns a phrase and a word into effects on particular files and resources. */
#include "effects/analysis.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/repository.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 4096, MOST_FILTERS = 8, WORK_FOR_EFFECT = 64 };

struct text keep_text(struct shell_arena *arena, struct text text) {
  char *copy = shell_allocate(arena, text.size + 1);
  if (text.size) memcpy(copy, text.data, text.size);
  return (struct text){copy, text.size};
}

static struct text keep_and_free(struct shell_arena *arena, char *string) {
  struct text kept = keep_text(arena, text_of(string));
  free(string);
  return kept;
}

static bool sees_disk(const struct examination *examination) {
  return examination->analysis->source->sees_disk && !examination->command->remote;
}

void add_effect(struct examination *examination, struct effect effect) {
  struct shell_command *command = examination->command;
  if (examination->inert && effect.kind != EFFECT_READ && effect.kind != EFFECT_UNKNOWN) return;
  shell_spend(examination->arena, WORK_FOR_EFFECT);
  effect.command = command;
  effect.remote = command->remote;
  effect.guessed = command->guessed;
  if (examination->fields) effect.fields = examination->fields;
  if (effect.recursive && json_get(effect.fields, "names")) effect.partial = true;
  SHELL_PUSH(examination->arena, command->findings->effects, effect);
  bool changes_file = effect.kind == EFFECT_WRITE || effect.kind == EFFECT_DELETE;
  if (changes_file && effect.path.size && !text_is(effect.how, "permissions"))
    note_changed(examination, effect.path, NULL);
}

/* A word may be in doubt for several reasons. The first is enough. */
static bool is_in_doubt_already(const struct effect_list *added, struct text word) {
  enum { MOST_COMPARED = 64 };
  for (size_t back = 1; back <= added->count && back <= MOST_COMPARED; back++) {
    const struct effect *effect = &added->items[added->count - back];
    if (effect->kind == EFFECT_UNKNOWN && text_equal(effect->word, word)) return true;
  }
  return false;
}

void add_unknown(struct examination *examination, const char *how, struct text word, const char *reason) {
  if (is_in_doubt_already(&examination->command->findings->effects, word)) return;
  add_effect(examination, (struct effect){EFFECT_UNKNOWN, text_of(how), .word = word, .reason = text_of(reason)});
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

static bool ends_with(struct text text, const char *end) {
  size_t size = strlen(end);
  return text.size >= size && text_is(text_after(text, text.size - size), end);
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

/* False where the word does not come from such a command. */
static bool add_on_listed(struct examination *examination, struct effect effect, const struct shell_word *word) {
  bool thinned = false, found = false;
  const struct shell_command *lister = lister_behind(word, &thinned);
  if (!lister || lister == examination->command) return false;
  for (size_t i = 0; i < lister->findings->effects.count; i++) {
    const struct effect *listed = &lister->findings->effects.items[i];
    if (listed->kind != EFFECT_READ || (!listed->path.size && !listed->pattern.size && !listed->remote)) continue;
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
  return found;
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
  bool goes_through = ends_with(word, "/") || ends_with(word, "/.");
  if (!goes_through || !sees_disk(examination) || entry_type_of(path.data) != ENTRY_LINK) return path;
  return keep_and_free(examination->arena, path_real(path.data));
}

static void add_on_plain_word(struct examination *examination, struct effect effect, struct text word,
                              struct text folder) {
  struct text path = resolve_word(examination, folder, word);
  add_on_path(examination, effect, effect.kind == EFFECT_DELETE ? path_to_delete(examination, word, path) : path);
}

static size_t first_wildcard(struct text glob) {
  size_t at = 0;
  while (at < glob.size && !shell_byte_in(glob.data[at], "*?[(")) at++;
  return at;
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

static struct text work_tree_of(struct examination *examination) {
  struct text folder = examination->command->folder;
  struct repository repository;
  if (!sees_disk(examination) || !text_known(folder)) return SHELL_UNKNOWN;
  if (!repository_find(keep_text(examination->arena, folder).data, &repository)) return folder;
  struct text root = keep_text(examination->arena, text_of(repository.root));
  repository_free(&repository);
  return root;
}

static struct text fill_target(struct examination *examination, struct text target, struct text word) {
  struct shell_builder filled = {0};
  if (text_starts_with(target, "~/")) {
    shell_append(examination->arena, &filled, variable_text(examination->walker, TEXT("HOME")));
    target = text_after(target, 1);
  } else if (text_starts_with(target, "{repository}")) {
    shell_append(examination->arena, &filled, work_tree_of(examination));
    target = text_after(target, strlen("{repository}"));
  }
  for (struct text plain; (plain = text_until(target, text_find(target, '{'))).size < target.size;) {
    bool is_word = text_starts_with(text_after(target, plain.size), "{}");
    shell_append(examination->arena, &filled, plain);
    shell_append(examination->arena, &filled, is_word ? word : TEXT("{"));
    target = text_after(target, plain.size + (is_word ? 2 : 1));
  }
  shell_append(examination->arena, &filled, target);
  return filled.text;
}

/* An unknown part of a resource's name is shown as `*`. */
static struct text resource_named(struct examination *examination, struct text target, const struct shell_word *word) {
  struct text name = keep_text(examination->arena, fill_target(examination, target, word ? word->text : TEXT("*")));
  for (size_t i = 0; i < name.size; i++)
    if (!name.data[i]) ((char *)name.data)[i] = '*';
  return name;
}

static struct effect effect_of(const struct phrase *phrase, bool recursive) {
  struct effect effect = {phrase->kind, phrase->how, .partial = phrase->partial, .listing = phrase->listing};
  effect.recursive = phrase->recursive || phrase->partial || recursive;
  return effect;
}

static bool is_standard_stream(const struct phrase *phrase, const struct shell_word *word) {
  if (phrase->kind == EFFECT_READ) return text_among(word->text, "- /dev/stdin");
  return phrase->or_stdout && text_is(word->text, "-");
}

/* Whether a word that may be a revision or a path is a path. */
static bool is_meant_as_path(struct examination *examination, const struct shell_word *word) {
  const struct word_notes *notes = notes_on(examination, word);
  if (word->glob || (notes && notes->after_dashes) || !text_known(word->text)) return true;
  struct text path = resolve_word(examination, examination->command->folder, word->text);
  if (!sees_disk(examination) || !text_known(path)) return true;
  return entry_type_of(path.data) != ENTRY_MISSING;
}

static void add_phrase(struct examination *examination, const struct phrase *phrase, struct effect effect,
                       const struct shell_word *word) {
  struct text folder = examination->command->folder;
  if (phrase->is_text || (phrase->if_path && word && !is_meant_as_path(examination, word))) return;
  if (phrase->kind == EFFECT_UNKNOWN) {
    const char *how = phrase->how.size ? keep_text(examination->arena, phrase->how).data : "option";
    add_unknown(examination, how, word ? word->text : examination->command->words.items[0].text,
                "does something that is not described");
  } else if (phrase_is_resource(phrase)) {
    effect.resource = resource_named(examination, phrase->target, word);
    effect.recursive = false;
    add_effect(examination, effect);
  } else if (phrase->target.size && !text_is(phrase->target, "{}")) {
    struct shell_word named = {.text = fill_target(examination, phrase->target, word ? word->text : SHELL_UNKNOWN)};
    named.glob = text_has_any(phrase->target, "*") || (word && word->glob && text_contains(phrase->target, "{}"));
    add_on_word(examination, effect, &named, folder);
    if (word && word->glob && effect.kind != EFFECT_READ && text_contains(phrase->target, "{}"))
      add_unknown(examination, "word", word->text, "matches files, from whose names the program makes others");
  } else if (!word) {
    add_effect(examination, effect);
  } else if (!is_standard_stream(phrase, word)) {
    add_on_word(examination, effect, word, folder);
  }
}

void add_phrases(struct examination *examination, struct text phrases, const struct shell_word *word, bool recursive) {
  for (struct phrase phrase; phrase_take(&phrases, &phrase, &(struct buffer){0});)
    add_phrase(examination, &phrase, effect_of(&phrase, recursive), word);
}

static bool is_folder(struct examination *examination, struct text word) {
  if (ends_with(word, "/") || text_among(shell_last_name(word), ". ..")) return true;
  struct text path = resolve_word(examination, examination->command->folder, word);
  return sees_disk(examination) && text_known(path) && entry_type_followed(path.data) == ENTRY_FOLDER;
}

/* One source that is copied or moved. */
struct transfer {
  struct text source_phrases, destination_phrases;
  const struct shell_word *destination;
  bool recursive, into_folder;
};

static bool is_plain_file(struct examination *examination, struct text word) {
  struct text path = resolve_word(examination, examination->command->folder, word);
  return sees_disk(examination) && text_known(path) && entry_is_any_file(path.data);
}

static void add_one_transfer(struct examination *examination, struct transfer transfer, const struct shell_word *source,
                             struct text pattern) {
  struct shell_word target = *transfer.destination;
  if (transfer.into_folder) {
    struct shell_builder inside = {.text = target.text};
    shell_append(examination->arena, &inside, TEXT("/"));
    shell_append(examination->arena, &inside, source->glob ? SHELL_UNKNOWN : shell_last_name(source->text));
    target.text = inside.text;
  }
  struct text to = resolve_word(examination, examination->command->folder, target.text);
  for (struct phrase phrase; phrase_take(&transfer.source_phrases, &phrase, &(struct buffer){0});) {
    struct effect effect = effect_of(&phrase, transfer.recursive);
    effect.to = to;
    effect.pattern = pattern;
    add_phrase(examination, &phrase, effect, source);
  }
  for (struct phrase phrase; phrase_take(&transfer.destination_phrases, &phrase, &(struct buffer){0});) {
    struct effect effect = effect_of(&phrase, transfer.recursive);
    effect.recursive = phrase.partial || (effect.recursive && !is_plain_file(examination, source->text));
    effect.partial = effect.recursive; /* What is in a folder already stays, unless the source has the same name. */
    add_phrase(examination, &phrase, effect, &target);
  }
}

void add_transfer(struct examination *examination, struct text source_phrases, const struct shell_word *source,
                  struct text destination_phrases, const struct shell_word *destination, bool recursive, bool many) {
  struct transfer transfer = {source_phrases, destination_phrases, destination, recursive};
  struct texts matches = source->glob ? expand_glob(examination, source)->matches : (struct texts){0};
  struct phrase first;
  phrase_take(&destination_phrases, &first, &(struct buffer){0});
  transfer.into_folder = first.into && (many || matches.count > 1 || is_folder(examination, destination->text));
  if (!matches.count) {
    add_one_transfer(examination, transfer, source, TEXT(""));
    return;
  }
  struct text pattern = resolve_word(examination, examination->command->folder, source->text);
  for (size_t i = 0; i < matches.count; i++)
    add_one_transfer(examination, transfer, &(struct shell_word){.text = matches.items[i]}, pattern);
}
