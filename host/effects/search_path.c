/* A description is about the program that is installed under that name. With `.` or `node_modules/.bin` on PATH, the
 * shell may find another file first. The hook's own PATH stands in for the shell's. */
#include "effects/analysis.h"
#include "os/folder.h"
#include "os/path.h"

#include <stdlib.h>

static bool may_be_in_project(struct text folder, const char *project) {
  return !text_starts_with(folder, "/") || text_starts_with(folder, project);
}

static void add_if_found(struct examination *examination, struct text folder, struct text name) {
  struct shell_builder word = {.text = folder.size ? folder : TEXT(".")};
  shell_append(examination->arena, &word, TEXT("/"));
  shell_append(examination->arena, &word, name);
  struct text path = resolve_word(examination, examination->command->shell_folder, word.text);
  bool is_absolute = text_starts_with(folder, "/");
  if (is_absolute && !path_inside(examination->analysis->source->project, path.data)) return;
  if (!text_known(path))
    add_unknown(examination, "word", name, "is looked for in a folder that is known only at run time");
  else if (entry_type_followed(path.data) == ENTRY_FILE || was_changed(examination, path))
    add_effect(examination, (struct effect){EFFECT_RUN, TEXT("program"), path});
}

void add_program_from_project(struct examination *examination) {
  const char *project = examination->analysis->source->project, *variable = getenv("PATH");
  struct text name = examination->command->words.items[0].text;
  if (!project || !variable || examination->command->remote || text_has_any(name, "/")) return;
  struct text rest = text_of(variable);
  bool ends_with_empty_entry = !rest.size || rest.data[rest.size - 1] == ':';
  for (struct text folder; text_split(&rest, ':', &folder);)
    if (may_be_in_project(folder, project)) add_if_found(examination, folder, name);
  if (ends_with_empty_entry) add_if_found(examination, TEXT(""), name);
}
