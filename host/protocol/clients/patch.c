#include "protocol/clients/patch.h"

#include "base/memory.h"
#include "os/path.h"
#include "shell/shell.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>

enum action { ADD, UPDATE, DELETE, MOVE, NO_ACTION };

static const struct {
  const char *header, *name;
} actions[NO_ACTION] = {
    [ADD] = {"*** Add File: ", "add"},
    [UPDATE] = {"*** Update File: ", "update"},
    [DELETE] = {"*** Delete File: ", "delete"},
    [MOVE] = {"*** Move to: ", "move"},
};

/* The file whose lines are being read. */
struct change {
  struct translation *translation;
  const char *folder;
  enum action action;
  struct text path;
  struct buffer before, after;
  bool in_hunks; /* where a line that starts with a space is context, whatever follows */
};

static void write_text(struct buffer *event, const char *name, const struct buffer *text) {
  json_write_key(event, name);
  json_write_string(event, buffer_text(text));
}

static void write_file(struct buffer *event, const char *name, const char *key, const char *file) {
  json_write_source_member(event, name, TEXT("{"));
  json_write_text_member(event, key, text_of(file));
}

static void add_event(const struct change *change) {
  static const char *const replaced[] = {"tool_name", "tool_input", "tool_response", NULL};
  struct translation *translation = change->translation;
  bool is_applied = json_get(translation->sent, "tool_response");
  /* What runs after an edit, such as a formatter, expects the file to be there. */
  if (change->action == NO_ACTION || (is_applied && change->action == DELETE)) return;
  char *file = tool_file(change->folder, change->path, "\t\r");
  struct buffer event = translation_begin(translation, replaced);
  translation_name_tool(translation, &event, change->action == ADD ? TEXT("Write") : TEXT("Edit"));
  write_file(&event, "tool_input", "file_path", file);
  json_write_text_member(&event, "patch_action", text_of(actions[change->action].name));
  if (change->action != ADD) write_text(&event, "old_string", &change->before);
  write_text(&event, change->action == ADD ? "content" : "new_string", &change->after);
  buffer_add_byte(&event, '}');
  if (is_applied) {
    write_file(&event, "tool_response", "filePath", file);
    buffer_add_byte(&event, '}');
  }
  translation->split = true;
  translation_add(translation, &event);
  free(file);
}

static void start_file(struct change *change, enum action action, struct text path) {
  if (action == MOVE && change->action == UPDATE) change->action = DELETE;
  add_event(change);
  buffer_free(&change->before);
  buffer_free(&change->after);
  *change = (struct change){change->translation, change->folder, action, path};
  change->in_hunks = action == UPDATE || action == MOVE;
}

static void add_line(struct buffer *text, struct text line) {
  buffer_add(text, text_after(line, line.size > 0));
  buffer_add_byte(text, '\n');
}

static void read_marker(struct change *change, struct text line) {
  if (text_is(line, "*** End of File") || text_is(line, "*** End Patch")) change->in_hunks = false;
  if (text_starts_with(line, "@@") && change->action != ADD) change->in_hunks = true;
  for (enum action action = 0; action < NO_ACTION; action++)
    if (text_starts_with(line, actions[action].header))
      start_file(change, action, text_after(line, strlen(actions[action].header)));
}

static void read_line(struct change *change, struct text line) {
  if (line.size && line.data[line.size - 1] == '\r') line.size--;
  bool is_context = change->in_hunks && (!line.size || line.data[0] == ' ');
  bool is_old = is_context || text_starts_with(line, "-"), is_new = is_context || text_starts_with(line, "+");
  if (is_old) add_line(&change->before, line);
  if (is_new) add_line(&change->after, line);
  if (!is_old && !is_new) read_marker(change, text_trim_unicode(line));
}

void patch_read(struct translation *translation, struct text patch, const char *folder) {
  struct change change = {translation, folder, NO_ACTION};
  for (struct text line; !translation->refusal && text_split(&patch, '\n', &line);) read_line(&change, line);
  start_file(&change, NO_ACTION, TEXT(""));
}

static void *allocate(void *context, size_t size) {
  (void)context;
  return malloc(size);
}

static void refuse_unseen(struct translation *translation) {
  translation->refusal = "luahook cannot see which files this `apply_patch` command changes. Use the apply_patch tool.";
}

static void read_command(struct translation *translation, const struct shell_command *command) {
  if (!text_is(command->program, "apply_patch") && !text_is(command->program, "applypatch")) return;
  const struct shell_word *patch = command->words.count > 1 ? &command->words.items[1] : command->input;
  if (patch && text_known(patch->text) && command->folder.size && text_known(command->folder))
    patch_read(translation, patch->text, text_copy(command->folder));
  else
    refuse_unseen(translation);
}

void patch_read_in_command(struct translation *translation, const struct json *command) {
  struct text source = json_source(command);
  if (!text_contains(source, "apply_patch") && !text_contains(source, "applypatch")) return;
  struct buffer scratch = {0};
  struct shell_request request = {json_text(command, &scratch), text_of(translation_folder(translation)),
                                  text_of(path_home()), .allocate = allocate, .find_program = shell_built_in_program};
  struct shell_problem problem;
  const struct shell_script *script = shell_parse(&request, &problem);
  if (!script) refuse_unseen(translation);
  for (size_t i = 0; script && i < script->commands.count; i++) read_command(translation, script->commands.items[i]);
}
