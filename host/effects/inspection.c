#include "effects/inspection.h"

#include "os/folder.h"

#include <string.h>

const struct shell_word *inspection_word(struct examination *examination, struct text text) {
  struct shell_words words = examination->command->words;
  /* Only a word that is computed has more to it than its text. */
  bool may_be_computed = !text_known(text) || text_has_any(text, "*?[(");
  if (may_be_computed) shell_spend(examination->arena, words.count / 8);
  for (size_t i = 1; may_be_computed && i < words.count; i++) {
    bool is_taken = examination->notes[i].takes_many && !text_known(text); /* Unknown words all look alike. */
    if (!words.items[i].computed || is_taken || !text_equal(words.items[i].text, text)) continue;
    examination->notes[i].takes_many = true;
    return &words.items[i];
  }
  return keep_word(examination->walker, (struct shell_word){.text = keep_text(examination->arena, text)});
}

bool inspection_add(struct examination *examination, struct text phrases, const struct shell_word *word,
                    const struct json *further, struct buffer *problem) {
  phrases = keep_text(examination->arena, phrases);
  struct text rest = phrases;
  for (struct phrase phrase; phrase_take(&rest, &phrase, problem);) continue;
  if (problem->size) return false;
  examination->fields = further;
  add_phrases(examination, phrases, word, false);
  examination->fields = NULL;
  return true;
}

/* A limit that is passed here is passed again at the next step of the walk, when it is safe to jump. */
bool inspection_read_file(struct examination *examination, struct text word, struct text *content) {
  struct shell_arena *arena = examination->arena;
  jmp_buf outer;
  memcpy(outer, arena->give_up, sizeof outer);
  volatile bool is_read = false;
  if (setjmp(arena->give_up) == 0)
    is_read = read_script_file(examination, resolve_word(examination, examination->command->folder, word), content);
  else
    arena->work_left = 0;
  memcpy(arena->give_up, outer, sizeof outer);
  return is_read;
}

void inspection_list_folders(struct examination *examination, const char *path, struct buffer *names) {
  struct folder *folder = sees_disk(examination) ? folder_open(path) : NULL;
  if (!folder) return;
  size_t *names_left = &examination->analysis->names_left;
  for (const char *name; *names_left && (name = folder_next(folder)); --*names_left) {
    if (folder_entry_type(folder) != ENTRY_FOLDER) continue;
    buffer_add_string(names, name);
    buffer_add_byte(names, '\0');
  }
  folder_close(folder);
}

void inspection_unknown(struct examination *examination, struct text reason, struct text word) {
  if (!word.size) word = examination->command->words.items[0].text;
  add_unknown(examination, text_known(word) ? "operand" : "word", keep_text(examination->arena, word),
              keep_text(examination->arena, reason).data);
}

void inspection_mount(struct examination *examination, struct text word, struct text inside) {
  struct shell_command *command = examination->command;
  struct mount mount = {resolve_word(examination, command->folder, word), resolve_word(examination, TEXT("/"), inside)};
  mount.is_resource = phrase_is_resource(&(struct phrase){.target = word});
  if (mount.is_resource) mount.here = keep_text(examination->arena, word);
  SHELL_PUSH(examination->arena, command->findings->mounts, mount);
}
