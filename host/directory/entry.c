#include "directory/entry.h"

#include "base/memory.h"
#include "os/path.h"
#include "os/platform.h"
#include "os/repository.h"
#include "shell/shell.h"

#include <stdlib.h>
#include <string.h>

static const char *const flags_with_values[] = {"event", "timeout", "client", NULL};

static bool has_unknown_part(struct text text) { return text.size && memchr(text.data, '\0', text.size); }

/* Takes `${NAME}` off the start of `rest`, and adds its value, if it is one of the client's variables. */
static bool take_variable(struct text *rest, struct shell_pairs variables, struct buffer *out) {
  if (!text_starts_with(*rest, "${")) return false;
  struct text after = *rest, opening;
  text_split(&after, '}', &opening);
  for (size_t i = 0; i < variables.count; i++) {
    if (!text_equal(text_after(opening, strlen("${")), variables.items[i].name)) continue;
    buffer_add(out, variables.items[i].value);
    *rest = after;
    return true;
  }
  return false;
}

static void add_quoted(struct buffer *out, struct text word) {
  buffer_add_byte(out, '\'');
  for (size_t i = 0; i < word.size; i++)
    buffer_add(out, word.data[i] == '\'' ? TEXT("'\\''") : (struct text){word.data + i, 1});
  buffer_add_byte(out, '\'');
}

static void add_argument(struct entry *entry, const struct json *value, struct shell_pairs variables) {
  struct buffer scratch = {0}, word = {0};
  struct text rest = json_type(value) == JSON_STRING ? json_text(value, &scratch) : json_source(value);
  while (rest.size) {
    if (take_variable(&rest, variables, &word)) continue;
    if (rest.data[0]) buffer_add_byte(&word, rest.data[0]);
    rest = text_after(rest, 1);
  }
  names_add(&entry->argv, text_copy(buffer_text(&word)));
  add_quoted(&entry->text, buffer_text(&word));
  buffer_add_byte(&entry->text, ' ');
  buffer_free(&word);
  buffer_free(&scratch);
}

static void write_script(struct entry *entry, const struct json *source, struct shell_pairs variables) {
  const struct json *command = json_get(source, "command"), *arguments = json_get(source, "args");
  if (arguments) {
    add_argument(entry, command, variables);
    JSON_EACH_ITEM(argument, arguments) add_argument(entry, argument, variables);
    return;
  }
  for (size_t i = 0; i < variables.count; i++) {
    buffer_format(&entry->text, "export %.*s=", (int)variables.items[i].name.size, variables.items[i].name.data);
    add_quoted(&entry->text, variables.items[i].value);
    buffer_add_byte(&entry->text, '\n');
  }
  json_add_text(&entry->text, command);
}

static bool is_luahook(struct text program) {
  if (has_unknown_part(program)) return false;
  char *path = text_copy(program);
  bool is_named = text_starts_with(text_of(path_name(path)), "luahook");
  char *own = is_named ? NULL : platform_executable();
  bool is_own = own && strcmp(own, path) == 0;
  free(own);
  free(path);
  return is_named || is_own;
}

static void read_arguments(struct entry *entry, struct shell_words words) {
  entry->flags.items = memory_zeroed(words.count, sizeof *entry->flags.items);
  for (size_t i = entry->position + 1; i < words.count; i++) {
    struct text word = words.items[i].text;
    if (!text_starts_with(word, "--")) {
      entry->given = word;
      continue;
    }
    struct shell_pair flag = {.value = text_after(word, strlen("--"))};
    text_split(&flag.value, '=', &flag.name);
    if (!flag.value.size) {
      bool takes_next = text_index_in(flag.name, flags_with_values) >= 0 && i + 1 < words.count;
      flag.value = takes_next ? words.items[++i].text : (struct text){0};
    }
    entry->flags.items[entry->flags.count++] = flag;
  }
}

/* Nothing fills in $HOME in exec form, but it is plain which directory is meant, and `check` must find the fault. */
static char *resolve_directory(struct text given, struct text folder) {
  bool at_home = text_starts_with(given, "$HOME/") || text_starts_with(given, "${HOME}/");
  char *base = text_copy(folder), *written = text_copy(given);
  char *path = at_home ? string_format("~%s", strchr(written, '/')) : text_copy(given);
  char *directory = path_resolve(base, path);
  free(path);
  free(written);
  free(base);
  return directory;
}

static bool read_run(struct entry *entry, struct shell_words words, struct text folder) {
  entry->program = words.items[entry->position - 1].text;
  read_arguments(entry, words);
  if (!entry->given.size || has_unknown_part(entry->given)) return false;
  entry->directory = resolve_directory(entry->given, folder);
  return true;
}

static bool starts_luahook(struct shell_words words) {
  return words.count > 1 && text_is(words.items[1].text, "run") && is_luahook(words.items[0].text);
}

/* The index of the first `run` after the program, or 0. */
static size_t position_of_run(struct shell_words words) {
  for (size_t i = 1; i < words.count; i++)
    if (text_is(words.items[i].text, "run")) return i;
  return 0;
}

/* A wrapped command follows its wrapper, so the last one counts. One that names luahook beats any other. */
static void find_run(struct entry *entry) {
  for (size_t i = 0; i < entry->script->commands.count; i++) {
    const struct shell_command *command = entry->script->commands.items[i];
    bool names_luahook = starts_luahook(command->words);
    if (!position_of_run(command->words) || (entry->names_luahook && !names_luahook)) continue;
    entry->command = command;
    entry->position = position_of_run(command->words);
    entry->names_luahook = names_luahook;
  }
}

static void *allocate(void *context, size_t size) {
  (void)context;
  return malloc(size);
}

static bool read_script(struct entry *entry, const char *project) {
  struct repository repository = {0};
  struct shell_request request = {buffer_text(&entry->text), text_of(project), text_of(path_home()),
                                  .allocate = allocate, .find_program = shell_built_in_program};
  if (repository_find(project, &repository)) request.work_tree = text_of(repository.root);
  struct shell_problem problem;
  entry->script = shell_parse(&request, &problem);
  if (entry->script) find_run(entry);
  const struct shell_command *command = entry->command;
  if (!command) return false;
  bool knows_folder = command->folder.size && !has_unknown_part(command->folder);
  return read_run(entry, command->words, knows_folder ? command->folder : text_of(project));
}

static struct shell_words words_of(const struct names *argv) {
  struct shell_words words = {memory_zeroed(argv->count + 1, sizeof *words.items), argv->count};
  for (size_t i = 0; i < argv->count; i++) words.items[i].text = text_of(argv->items[i]);
  return words;
}

bool entry_recognise(const struct json *source, const struct entry_context *context, struct entry *entry) {
  *entry = (struct entry){0};
  if (json_type(json_get(source, "command")) != JSON_STRING) return false;
  write_script(entry, source, context->variables);
  /* A session in a subfolder comes here on every call, so what `init` writes is read without the parser. */
  struct shell_words words = words_of(&entry->argv);
  bool found;
  if (!context->needs_script && starts_luahook(words)) {
    entry->position = 1;
    entry->names_luahook = true;
    found = read_run(entry, words, text_of(context->project));
  } else {
    found = read_script(entry, context->project);
  }
  free(words.items);
  return found;
}
