/* The effects of a copy or a move, whose destination may be the new name or a folder to put the source in. */
#include "effects/analysis.h"
#include "os/folder.h"

static bool is_folder(struct examination *examination, struct text word) {
  if (text_ends_with(word, "/") || text_among(shell_last_name(word), ". ..")) return true;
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
