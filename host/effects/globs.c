/* Matches a shell's glob against the disk, as Bash does with its default options, within a limit. */
#include "base/glob.h"
#include "effects/analysis.h"
#include "os/folder.h"
#include "os/path.h"

#include <stdlib.h>

enum { MOST_MATCHES = 256, MOST_NAMES_IN_GLOB = 64 };

/* The matches are kept outside the arena until the search is over, since the arena may jump out past an open folder. */
struct search {
  struct analysis *analysis;
  const char *start;     /* The folder that a relative glob starts in. */
  struct buffer matches; /* Each ends with a NUL byte. */
  struct buffer links;   /* To folders, which the shell passes through after a wildcard. Each ends with a NUL byte. */
  size_t count;
  size_t fixed_size; /* Of the glob's start, before its first wildcard. */
  bool given_up;
};

/* One name of the glob, in one folder. */
struct step {
  struct search *search;
  struct text above, name, below;
};

static void search_below(struct search *search, struct text above, struct text glob);

size_t first_wildcard(struct text glob) {
  size_t at = 0;
  while (at < glob.size && !shell_byte_in(glob.data[at], "*?[(")) at++;
  return at;
}

static char *on_disk(const struct search *search, struct text word) {
  char *copy = text_copy(word);
  char *path = copy[0] == '/' ? text_copy(word) : path_child(search->start, copy);
  free(copy);
  return path;
}

static void add_if_it_exists(struct search *search, struct text word) {
  char *path = on_disk(search, word);
  bool exists = entry_type_of(path) != ENTRY_MISSING;
  free(path);
  if (!exists) return;
  if (++search->count > MOST_MATCHES) search->given_up = true;
  buffer_add(&search->matches, word);
  buffer_add_byte(&search->matches, '\0');
}

static void note_if_link_to_folder(struct search *search, struct text word) {
  if (word.size < search->fixed_size) return;
  char *path = on_disk(search, word);
  bool is_link = entry_type_of(path) == ENTRY_LINK && entry_type_followed(path) == ENTRY_FOLDER;
  free(path);
  if (!is_link) return;
  buffer_add(&search->links, word);
  buffer_add_byte(&search->links, '\0');
}

static void descend(const struct step *step, struct text name) {
  struct buffer word = {0};
  buffer_add(&word, step->above);
  buffer_add(&word, name);
  if (step->below.size > 1) note_if_link_to_folder(step->search, buffer_text(&word));
  if (step->below.size) buffer_add_byte(&word, '/');
  if (step->below.size > 1)
    search_below(step->search, buffer_text(&word), text_after(step->below, 1));
  else
    add_if_it_exists(step->search, buffer_text(&word));
  buffer_free(&word);
}

static bool try_name(const char *name, void *context) {
  const struct step *step = context;
  struct search *search = step->search;
  if (!search->analysis->names_left) search->given_up = true;
  if (search->given_up) return false;
  search->analysis->names_left--;
  bool is_hidden = name[0] == '.' && step->name.data[0] != '.';
  /* A name that equals the pattern may have been quoted, as a folder called "[work] app" would be. */
  if (text_is(step->name, name) || (!is_hidden && glob_match_name(step->name, text_of(name))))
    descend(step, text_of(name));
  return true;
}

static void search_below(struct search *search, struct text above, struct text glob) {
  struct text name = text_until(glob, text_find(glob, '/'));
  struct step step = {search, above, name, text_after(glob, name.size)};
  if (!text_has_any(name, "*?[")) {
    descend(&step, name);
    return;
  }
  char *folder = on_disk(search, above);
  folder_visit(folder, try_name, &step);
  free(folder);
}

static int in_name_order(const void *a, const void *b) {
  return text_compare(*(const struct text *)a, *(const struct text *)b);
}

static bool can_be_searched(const struct examination *examination, struct text glob) {
  const struct shell_command *command = examination->command;
  if (!sees_disk(examination) || !text_known(glob)) return false;
  if (glob.data[0] != '/' && !text_known(command->shell_folder)) return false;
  size_t names = 0;
  for (size_t i = 0; i < glob.size; i++) names += glob.data[i] == '/';
  return names < MOST_NAMES_IN_GLOB;
}

static bool depends_on_shell_options(struct text glob) { return text_contains(glob, "**") || text_has_any(glob, "("); }

/* The shell looks into the folder behind each of these links, even where nothing in it matches. */
static void add_listings(struct examination *examination, struct text links) {
  struct effect listing = {EFFECT_READ, TEXT("names"), .listing = true};
  for (struct text link; text_split(&links, '\0', &link);)
    add_on_word(examination, listing, &(struct shell_word){.text = link}, examination->command->shell_folder);
}

static void find_matches(struct examination *examination, struct text glob, struct word_notes *notes) {
  struct search search = {examination->analysis,
                          keep_text(examination->arena, examination->command->shell_folder).data};
  search.fixed_size = first_wildcard(glob);
  search_below(&search, TEXT(""), glob);
  notes->too_wide = search.given_up || depends_on_shell_options(glob);
  struct text rest = notes->too_wide ? TEXT("") : keep_text(examination->arena, buffer_text(&search.matches));
  struct text links = keep_text(examination->arena, buffer_text(&search.links));
  buffer_free(&search.matches);
  buffer_free(&search.links);
  add_listings(examination, links);
  if (search.given_up && text_has_any(text_after(glob, search.fixed_size), "/"))
    add_unknown(examination, "word", glob, "matches too much to tell whether it passes through a link");
  for (struct text match; text_split(&rest, '\0', &match);) SHELL_PUSH(examination->arena, notes->matches, match);
  if (notes->matches.count) qsort(notes->matches.items, notes->matches.count, sizeof(struct text), in_name_order);
}

struct word_notes *notes_on(const struct examination *examination, const struct shell_word *word) {
  struct shell_words words = examination->command->words;
  uintptr_t offset = (uintptr_t)word - (uintptr_t)words.items;
  return offset < words.count * sizeof *word ? &examination->notes[offset / sizeof *word] : NULL;
}

struct word_notes *expand_glob(struct examination *examination, const struct shell_word *word) {
  struct word_notes *notes = notes_on(examination, word);
  if (!notes) notes = SHELL_NEW(examination->arena, struct word_notes);
  if (notes->expanded) return notes;
  notes->expanded = true;
  notes->too_wide = !can_be_searched(examination, word->text);
  if (!notes->too_wide) find_matches(examination, word->text, notes);
  return notes;
}
