/* Follows the code that a call names, where it can be read, and keeps track of what the call has written so far. */
#include "effects/analysis.h"
#include "os/file.h"
#include "os/path.h"
#include "shell/options.h"

#include <string.h>

enum { LARGEST_FILE = 128 << 10, MOST_OPEN_SCRIPTS = 8, WORK_PER_BYTE = 96, FEWEST_BUCKETS = 15 };

static size_t *bucket_of(const struct analysis *analysis, struct text path) {
  return &analysis->buckets[text_hash(path) % analysis->bucket_count];
}

static void index_change(struct analysis *analysis, size_t index) {
  size_t *bucket = bucket_of(analysis, analysis->changed.items[index].path);
  analysis->changed.items[index].earlier_in_bucket = *bucket;
  *bucket = index + 1;
}

void note_changed(struct examination *examination, struct text path, const struct shell_word *content) {
  struct analysis *analysis = examination->analysis;
  if (analysis->changed.count == analysis->bucket_count) {
    analysis->bucket_count = 4 * analysis->bucket_count + FEWEST_BUCKETS;
    analysis->buckets = shell_allocate(examination->arena, analysis->bucket_count * sizeof *analysis->buckets);
    for (size_t i = 0; i < analysis->changed.count; i++) index_change(analysis, i);
  }
  SHELL_PUSH(examination->arena, analysis->changed, ((struct changed_file){path, content}));
  index_change(analysis, analysis->changed.count - 1);
}

/* The place of the latest change to this very path, counted from 1, or 0. */
static size_t latest_place(const struct examination *examination, struct text path) {
  const struct analysis *analysis = examination->analysis;
  size_t place = *bucket_of(analysis, path);
  shell_spend(examination->arena, path.size / 16);
  while (place && !text_equal(analysis->changed.items[place - 1].path, path)) {
    shell_spend(examination->arena, 1);
    place = analysis->changed.items[place - 1].earlier_in_bucket;
  }
  return place;
}

/* The latest change to `path` or to a folder above it, or NULL. */
static const struct changed_file *latest_change(const struct examination *examination, struct text path) {
  size_t latest = 0;
  for (size_t size = 1; examination->analysis->changed.count && size <= path.size; size++) {
    bool ends_name = size == 1 || size == path.size || path.data[size] == '/';
    size_t place = ends_name ? latest_place(examination, text_until(path, size)) : 0;
    if (place > latest) latest = place;
  }
  return latest ? &examination->analysis->changed.items[latest - 1] : NULL;
}

bool was_changed(const struct examination *examination, struct text path) {
  return latest_change(examination, path) != NULL;
}

/* Windows PowerShell and SQL Server's editor save UTF-16. Commands are ASCII, so any other character becomes `?`. */
static void narrow_utf16(struct buffer *file) {
  size_t low = text_starts_with(buffer_text(file), "\xFE"), size = 0;
  for (size_t at = 2; at + 1 < file->size; at += 2) {
    const unsigned char *unit = (const unsigned char *)file->data + at;
    bool is_ascii = unit[1 - low] == 0 && unit[low] < 0x80;
    file->data[size++] = (char)(is_ascii ? unit[low] : '?');
  }
  buffer_resize(file, size);
}

/* Reads a file however an editor has saved it, so that its encoding hides no command. CRLF is left to the caller. */
static bool read_as_text(struct text path, size_t limit, struct buffer *file, bool *is_converted) {
  if (file_read(path.data, limit, file)) return false;
  *is_converted = text_is_utf16(buffer_text(file)) || text_without_bom(buffer_text(file)).size < file->size;
  if (text_is_utf16(buffer_text(file))) narrow_utf16(file);
  bool has_line_feed = text_find(buffer_text(file), '\n') < file->size;
  for (size_t i = 0; !has_line_feed && i < file->size; i++) {
    if (file->data[i] != '\r') continue;
    file->data[i] = '\n';
    *is_converted = true;
  }
  return text_known(buffer_text(file));
}

static bool read_script(struct examination *examination, struct text path, struct text *content, bool *is_converted) {
  struct analysis *analysis = examination->analysis;
  if (!analysis->files_left || !text_known(path)) return false;
  const struct changed_file *change = latest_change(examination, path);
  if (change && change->content && text_equal(change->path, path)) {
    analysis->files_left--;
    *content = change->content->text;
    return true;
  }
  struct buffer file = {0};
  size_t limit = analysis->bytes_left < LARGEST_FILE ? analysis->bytes_left : LARGEST_FILE;
  bool is_read = analysis->source->sees_disk && read_as_text(path, limit, &file, is_converted);
  if (is_read) {
    analysis->files_left--;
    analysis->bytes_left -= file.size;
    *content = keep_text(examination->arena, text_without_bom(buffer_text(&file)));
  }
  buffer_free(&file);
  return is_read;
}

bool read_script_file(struct examination *examination, struct text path, struct text *content) {
  return read_script(examination, path, content, &(bool){false});
}

/* Whether the commands that were listed from `first` on have no effect that stands for unread code. */
static bool is_understood(const struct walker *walker, size_t first) {
  for (size_t i = first; i < walker->script->commands.count; i++) {
    const struct shell_findings *findings = walker->script->commands.items[i]->findings;
    for (size_t k = 0; findings && k < findings->effects.count; k++) {
      enum effect_kind kind = findings->effects.items[k].kind;
      if (kind == EFFECT_RUN || kind == EFFECT_UNKNOWN) return false;
    }
  }
  return true;
}

static void enter(struct walker *walker, const struct launching *launching) {
  if (launching->folder) change_folder(walker, launching->folder);
  if (launching->script.size) walker->surroundings.script_file = launching->script;
  walker->surroundings.guessed |= launching->guessed;
  if (launching->piped) {
    walker->surroundings.input = NULL;
    walker->surroundings.feeder = walker->surroundings.parent;
  }
}

static void walk_launched(struct examination *examination, struct text text, const struct launching *launching) {
  struct walker *walker = examination->walker;
  struct surroundings surroundings = walker->surroundings;
  struct state state = walker->state;
  const struct shell_word *source = keep_word(walker, (struct shell_word){.text = text});
  enter(walker, launching);
  if (launching->same_shell) {
    walk_text(walker, source);
  } else {
    launch_named_shell(walker, source, launching->name, launching->arguments);
    walker->state = state;
  }
  walker->surroundings = surroundings;
}

void launch_text(struct examination *examination, struct text text, const struct launching *launching) {
  struct analysis *analysis = examination->analysis;
  if (examination->inert) return;
  /* What is on the disk is not what will run if the call changes the file first in a way that cannot be followed. */
  const struct changed_file *change = launching->script.size ? latest_change(examination, launching->script) : NULL;
  size_t first = examination->walker->script->commands.count;
  bool is_followed = analysis->open_scripts < MOST_OPEN_SCRIPTS;
  if (launching->script.size) {
    add_effect(examination, (struct effect){EFFECT_READ, TEXT("code"), launching->script, .task = launching->how,
                                            .has_arguments = launching->arguments.count > 0});
    examination->arena->work_left += is_followed && analysis->files_left ? WORK_PER_BYTE * text.size : 0;
    analysis->files_left -= analysis->files_left > 0;
  }
  analysis->open_scripts++;
  if (is_followed) walk_launched(examination, text, launching);
  analysis->open_scripts--;
  bool is_stale = change && (!change->content || change->content->assumed);
  bool is_whole = is_followed && !launching->incomplete;
  if (!is_whole || (launching->script.size && (is_stale || !is_understood(examination->walker, first))))
    add_effect(examination, (struct effect){EFFECT_RUN, launching->how, launching->script});
}

void launch_words(struct examination *examination, struct shell_words words, const struct launching *launching) {
  struct walker *walker = examination->walker;
  struct surroundings surroundings = walker->surroundings;
  struct state state = walker->state;
  if (examination->inert) return;
  enter(walker, launching);
  run_words(walker, words, (struct shell_pairs){0});
  walker->surroundings = surroundings;
  walker->state = state;
}

/* Its values are secrets, which must not find their way into effects and from there into reasons. */
static bool is_file_of_variables(struct text path) {
  const char *name = path_name(path.data);
  return strstr(name, ".env") != NULL || strstr(name, "secret") != NULL || strstr(name, "credential") != NULL;
}

static struct shell_words words_after(struct shell_words words, const struct shell_word *word) {
  return (struct shell_words){(struct shell_word *)word + 1, words.count - (size_t)(word - words.items) - 1};
}

static bool names_shell(struct examination *examination, struct text line) {
  struct text word;
  while (text_split(&line, ' ', &word)) {
    struct text name = shell_program_name(examination->arena, text_trim(word));
    if (!name.size || text_is(name, "env") || text_starts_with(word, "-")) continue;
    return text_among(name, "sh bash dash ksh zsh ash");
  }
  return false;
}

/* Without a `#!` line, the shell that starts a file reads it itself. */
static bool is_shell_script(struct examination *examination, struct text content) {
  if (!text_starts_with(content, "#!")) return true;
  return names_shell(examination, text_after(text_until(content, text_find(content, '\n')), 2));
}

/* Most shells take the CR of a CRLF for a part of the line, but some drop it, and its author meant that. So such a
 * script is followed both ways. */
static void launch_script(struct examination *examination, struct text content, const struct launching *launching) {
  launch_text(examination, content, launching);
  if (text_find(content, '\r') == content.size) return;
  char *kept = shell_allocate(examination->arena, content.size + 1);
  size_t size = 0;
  for (size_t i = 0; i < content.size; i++) {
    if (!text_starts_with(text_after(content, i), "\r\n")) kept[size++] = content.data[i];
  }
  kept[size] = '\0';
  if (size < content.size) launch_text(examination, (struct text){kept, size}, launching);
}

static void follow(struct examination *examination, const struct shell_word *file, bool is_started_directly) {
  const struct shell_command *command = examination->command;
  struct launching launching = {resolve_word(examination, command->folder, file->text), .name = file};
  launching.arguments = words_after(command->words, file);
  launching.same_shell = !is_started_directly && command->known->role == ROLE_SOURCE;
  /* A file such as ./gradlew or .venv/bin/pytest mostly starts the program that its name says. */
  if (is_started_directly && command->known->name) launching.how = TEXT("program");
  struct text content;
  bool holds_variables = is_file_of_variables(launching.script);
  bool may_be_read = !command->remote && !file->glob && !holds_variables;
  /* The shell takes the bytes as they are, so in a file that had to be converted it may find other commands. */
  bool is_read = may_be_read && read_script(examination, launching.script, &content, &launching.incomplete);
  if (is_read && (!is_started_directly || is_shell_script(examination, content))) {
    launch_script(examination, content, &launching);
    return;
  }
  if (holds_variables) add_on_word(examination, (struct effect){EFFECT_READ, TEXT("use")}, file, command->folder);
  add_on_word(examination, (struct effect){EFFECT_RUN, launching.how}, file, command->folder);
}

void follow_script_operand(struct examination *examination) {
  const struct shell_command *command = examination->command;
  const struct shell_word *file = shell_operand(command, 0);
  bool has_text = command->known->role == ROLE_SHELL && shell_find_option(command, "-c");
  bool reads_input = !file || shell_find_option(command, "-s") || text_among(file->text, "- /dev/stdin /dev/fd/0");
  if (has_text) return;
  if (examination->inert) {
    if (!reads_input) add_on_word(examination, (struct effect){EFFECT_READ}, file, command->folder);
  } else if (reads_input) {
    /* The walker follows input that is known, and marks what comes from another command. This is a file, or a person.
     */
    if (!command->input && !command->feeder) add_effect(examination, (struct effect){EFFECT_RUN, TEXT("text")});
  } else if (!text_starts_with(file->text, "/dev/fd/")) {
    follow(examination, file, false);
  }
}

void follow_program_file(struct examination *examination) {
  follow(examination, &examination->command->words.items[0], true);
}
