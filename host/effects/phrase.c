#include "effects/phrase.h"

#include "base/spelling.h"

const char *const effect_kind_names[] = {"read",    "write", "delete",  "send", "change",
                                         "destroy", "run",   "unknown", NULL};

bool phrase_is_resource(const struct phrase *phrase) {
  return text_find(phrase->target, ':') < text_find(phrase->target, '/');
}

static bool read_kind(struct text word, struct phrase *phrase, struct buffer *problem) {
  struct text name = text_until(word, text_find(word, ':'));
  int kind = text_index_in(name, effect_kind_names);
  phrase->is_text = text_is(word, "text");
  phrase->kind = kind < 0 ? EFFECT_UNKNOWN : (enum effect_kind)kind;
  if (name.size < word.size) phrase->how = text_after(word, name.size + 1);
  if (kind >= 0 || phrase->is_text) return true;
  spelling_explain(problem, name, "kind", "effect", effect_kind_names);
  return false;
}

static bool read_modifier_or_target(struct text word, struct phrase *phrase, struct buffer *problem) {
  static const char *const names[] = {"recursive", "partial", "listing", "into", "or-stdout", "if-path", NULL};
  bool *const modifiers[] = {&phrase->recursive, &phrase->partial,   &phrase->listing,
                             &phrase->into,      &phrase->or_stdout, &phrase->if_path};
  int modifier = text_index_in(word, names);
  if (modifier >= 0) return *modifiers[modifier] = true;
  bool is_target = shell_byte_in(word.data[0], "./~{") || text_has_any(word, ":");
  if (is_target && !phrase->target.size) {
    phrase->target = word;
    return true;
  }
  buffer_format(
      problem,
      "`%.*s` is neither a modifier nor the one target; a path starts with ./, ~/ or /, and a resource holds a colon",
      (int)word.size, word.data);
  return false;
}

bool phrase_take(struct text *rest, struct phrase *phrase, struct buffer *problem) {
  struct text words, word;
  *phrase = (struct phrase){0};
  if (!text_split(rest, ',', &words)) return false;
  words = text_trim(words);
  if (!text_split(&words, ' ', &word) || !read_kind(word, phrase, problem)) return false;
  while (text_split(&words, ' ', &word))
    if (word.size && !read_modifier_or_target(word, phrase, problem)) return false;
  return true;
}
