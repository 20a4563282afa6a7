/* Turns a description's phrase, and the word that it is about, into effects on a file or a resource. */
#include "effects/analysis.h"
#include "os/folder.h"
#include "os/repository.h"

#include <string.h>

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

struct effect effect_of(const struct phrase *phrase, bool recursive) {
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

void add_phrase(struct examination *examination, const struct phrase *phrase, struct effect effect,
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
