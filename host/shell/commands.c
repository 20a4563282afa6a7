/* Lists simple commands, with their assignments and redirections. */
#include "shell/options.h"
#include "shell/walker.h"

#include <string.h>

static struct shell_command *new_command(struct walker *walker) {
  struct shell_command *command = SHELL_NEW(walker->arena, struct shell_command);
  command->source = walker->place.source;
  return command;
}

void follow_folder_options(struct walker *walker, const struct shell_command *command) {
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (option->value && shell_option_among(command, option, option->owner->folder))
      change_folder(walker, option->value);
  }
}

/* A word may be listed many times over, once for each wrapper. */
static size_t work_to_list(const struct shell_command *command) {
  size_t work = SHELL_WORK_FOR_WORD;
  for (size_t i = 0; i < command->words.count; i++) work += SHELL_WORK_FOR_WORD + command->words.items[i].text.size;
  for (size_t i = 0; i < command->redirects.count; i++)
    work += SHELL_WORK_FOR_WORD + command->redirects.items[i].target.text.size;
  return work;
}

static void list_command(struct walker *walker, struct shell_command *command) {
  shell_spend(walker->arena, work_to_list(command));
  shell_sort_words(walker->arena, walker->request->find_program, command);
  command->shell_folder = command->wrapped ? walker->place.parent->shell_folder : variable_text(walker, TEXT("PWD"));
  if (!command->subcommand->remote) follow_folder_options(walker, command);
  command->index = walker->script->commands.count;
  command->folder = variable_text(walker, TEXT("PWD"));
  command->fallback_folder = variable_text(walker, FALLBACK_FOLDER);
  command->folder_is_assumed = variable_word(walker, TEXT("PWD")).assumed;
  command->dialect = walker->place.dialect;
  command->variables = walker->state.variables;
  command->parent = walker->place.parent;
  command->feeder = walker->place.feeder;
  command->input = walker->place.input;
  command->stage = walker->place.stage;
  command->stages = walker->place.stages;
  command->remote = walker->place.remote;
  command->background = walker->place.background;
  command->guessed = walker->place.guessed;
  command->script_file = walker->place.script_file;
  command->unseen = command->words.count && !command->program.size && command->words.items[0].injected;
  if (command->assignments.count || command->unseen) walker->script->only_commands = false;
  SHELL_PUSH(walker->arena, walker->script->commands, command);
}

/* For a command that starts no program. */
static void list_and_examine(struct walker *walker, struct shell_command *command) {
  list_command(walker, command);
  if (walker->request->examine) walker->request->examine(walker, command);
}

void list_doubt(struct walker *walker, struct text written, const char *reason) {
  walker->script->only_commands = false;
  if (!walker->request->examine) return;
  struct shell_command *command = new_command(walker);
  command->written = written;
  SHELL_PUSH(walker->arena, command->doubts, ((struct shell_doubt){written, reason}));
  list_and_examine(walker, command);
}

void list_assignment(struct walker *walker, struct text name) {
  walker->script->only_commands = false;
  variable_forget(walker, name);
  if (!walker->request->examine) return;
  struct shell_command *command = new_command(walker);
  SHELL_PUSH(walker->arena, command->assignments, ((struct shell_pair){name, SHELL_UNKNOWN}));
  list_and_examine(walker, command);
}

static void take_environment_uses(struct walker *walker, struct shell_command *command) {
  command->environment_uses = walker->environment_uses;
  walker->environment_uses = (struct shell_environment_uses){0};
}

void list_lookups(struct walker *walker, struct shell_words files) {
  if (!walker->request->examine || (!files.count && !walker->environment_uses.count)) return;
  struct shell_command *command = new_command(walker);
  command->files_tested = files;
  take_environment_uses(walker, command);
  list_and_examine(walker, command);
}

struct shell_words globs_among(struct walker *walker, struct shell_words words) {
  struct shell_words globs = {0};
  for (size_t i = 0; i < words.count; i++)
    if (words.items[i].glob) SHELL_PUSH(walker->arena, globs, words.items[i]);
  return globs;
}

void list_unseen(struct walker *walker, const struct shell_command *feeder) {
  struct shell_command *command = new_command(walker);
  struct shell_word word = {.text = SHELL_UNKNOWN, .computed = true, .injected = true, .feeder = feeder};
  SHELL_PUSH(walker->arena, command->words, word);
  list_and_examine(walker, command);
}

/* After a function, `eval` or `source`. The command's own assignments may or may not outlast it. */
static struct state end_in_same_shell(struct walker *walker, const struct shell_command *command, struct state before,
                                      struct state failed) {
  if (command->assignments.count) {
    merge_into_state(walker, failed);
    for (size_t i = 0; i < command->assignments.count; i++) variable_forget(walker, command->assignments.items[i].name);
    failed = walker->state;
  }
  return command->may_not_start ? state_merge(walker, failed, state_at_most(before, UNLIKELY)) : failed;
}

/* `before` is the state without the command's own assignments and folder, which end with it. */
static struct state run_command(struct walker *walker, struct shell_command *command, struct state before) {
  list_command(walker, command);
  const struct shell_program *program = command->subcommand;
  struct place place = walker->place;
  struct state at_start = walker->state;
  bool may_be_function = !command->wrapped && walk_function(walker, command);
  struct state after_function = walker->state;
  walker->place = place;
  walker->state = at_start;
  struct state failed = launch(walker, command);
  walker->place = place;
  if (may_be_function) {
    walker->state = command->calls_function ? after_function : state_merge(walker, before, after_function);
    return end_in_same_shell(walker, command, before, walker->state);
  }
  if (program->traits & SAME_SHELL) return end_in_same_shell(walker, command, before, failed);
  walker->state = before;
  return apply_builtin(walker, command);
}

struct state run_words(struct walker *walker, struct shell_words words, struct shell_pairs assignments) {
  if (words.count == 0) return walker->state;
  struct shell_command *command = new_command(walker);
  const struct shell_word *first = words.items, *last = words.items + words.count - 1;
  while (last > first && !last->written.size && last->injected) last--; /* What xargs adds was never written. */
  if (first->written.size && last->written.size && first->source == last->source)
    command->written = text_between(first->written.data, last->written.data + last->written.size);
  command->source = first->source;
  command->words = words;
  command->assignments = assignments;
  command->redirects = walker->place.parent->redirects;
  command->may_not_start = walker->place.parent->may_not_start;
  command->wrapped = true;
  struct state before = walker->state;
  for (size_t i = 0; i < assignments.count; i++)
    variable_set_word(walker, assignments.items[i].name, (struct shell_word){.text = assignments.items[i].value}, true);
  shell_descend(walker->arena);
  struct state failed = run_command(walker, command, before);
  shell_ascend(walker->arena);
  return failed;
}

/* The descriptor whose file a path opens anew, or -1. */
static long descriptor_behind(struct text path) {
  if (text_is(path, "/dev/stdin")) return 0;
  if (text_is(path, "/dev/stdout")) return 1;
  if (text_is(path, "/dev/stderr")) return 2;
  return text_starts_with(path, "/dev/fd/") ? text_number(text_after(path, strlen("/dev/fd/"))) : -1;
}

static bool is_stream(struct text path) { return text_is(path, "/dev/null") || descriptor_behind(path) >= 0; }

static bool names_descriptor(struct text target) {
  if (target.size && target.data[target.size - 1] == '-') target.size--;
  return target.size == 0 || text_number(target) >= 0;
}

static struct shell_word expand_input_text(struct walker *walker, const struct syntax_redirect *syntax) {
  size_t first = walker->environment_uses.count;
  struct shell_word text =
      syntax->heredoc ? expand_heredoc(walker, syntax) : expand_whole(walker, syntax->target->parts);
  for (size_t i = first; i < walker->environment_uses.count; i++) walker->environment_uses.items[i].as_input = true;
  return text;
}

static struct shell_word expand_target(struct walker *walker, const struct syntax_redirect *syntax) {
  if (text_starts_with(text_of(syntax->symbol), "<<")) return expand_input_text(walker, syntax);
  struct shell_words fields = {0};
  expand_words(walker, syntax->target, &fields);
  return fields.count == 1 ? fields.items[0] : (struct shell_word){.text = SHELL_UNKNOWN, .computed = true};
}

static struct shell_redirect expand_redirect(struct walker *walker, const struct syntax_redirect *syntax) {
  struct shell_redirect redirect = {syntax->symbol, syntax->descriptor, expand_target(walker, syntax), false, false};
  struct text symbol = text_of(syntax->symbol), target = redirect.target.text;
  bool is_text = text_starts_with(symbol, "<<");
  bool is_file = !is_text && !is_stream(target) && !(text_among(symbol, "<& >&") && names_descriptor(target));
  redirect.reads_file = is_file && symbol.data[0] == '<';
  redirect.writes_file = is_file && text_has_any(symbol, ">");
  bool is_socket = is_file && (text_starts_with(target, "/dev/tcp/") || text_starts_with(target, "/dev/udp/"));
  if (redirect.writes_file || is_socket) walker->script->only_commands = false;
  if (text_starts_with(syntax->descriptor, "{"))
    list_assignment(walker, shell_leading_name(text_after(syntax->descriptor, 1)));
  if (symbol.data[0] == '<' && (!syntax->descriptor.size || text_number(syntax->descriptor) == 0) &&
      !text_among(target, "/dev/stdin /dev/fd/0")) {
    walker->place.input = is_text ? keep_word(walker, redirect.target) : redirect.target.content;
    walker->place.feeder = redirect.target.feeder;
  }
  return redirect;
}

/* Whether it may put a file that was opened for reading where /dev/stdout or /dev/stderr would open it anew. */
static bool puts_input_on_output(const struct walker *walker, const struct shell_redirect *redirect) {
  bool is_output = redirect->descriptor.size ? text_among(redirect->descriptor, "1 2") : redirect->symbol[0] == '>';
  if (!is_output || redirect->writes_file) return false;
  bool copies_other = text_among(text_of(redirect->symbol), "<& >&") && !text_among(redirect->target.text, "1 2 -");
  return redirect->reads_file || (redirect->symbol[0] == '<' && !copies_other) || (copies_other && walker->opens_file);
}

static void doubt_reopening(struct walker *walker, const struct shell_redirect *redirect, long reopened) {
  bool may_be_file = reopened == 1 || reopened == 2 ? walker->appends_to_file : reopened >= 0;
  bool truncates = !strstr(redirect->symbol, ">>") || (reopened != 1 && reopened != 2);
  if (walker->request->examine && ((may_be_file && truncates) || puts_input_on_output(walker, redirect)))
    list_doubt(walker, redirect->target.text, "may let a file be opened anew for writing, through its descriptor");
}

/* Writing to a descriptor's path opens its file anew, so `<f >/dev/stdin` overwrites f. */
static void follow_reopening(struct walker *walker, struct shell_command *command, const struct shell_redirect *last) {
  struct text symbol = text_of(last->symbol);
  long reopened = text_has_any(symbol, ">") ? descriptor_behind(last->target.text) : -1;
  if (last->reads_file) walker->opens_file = true;
  if (last->writes_file && strstr(last->symbol, ">>")) walker->appends_to_file = true;
  doubt_reopening(walker, last, reopened);
  if (reopened < 0) return;
  walker->reopens_descriptor = true;
  if (reopened != 1 && reopened != 2) walker->script->only_commands = false;
  shell_spend(walker->arena, command->redirects.count);
  for (size_t i = 0; i < command->redirects.count; i++) {
    struct shell_redirect *earlier = &command->redirects.items[i];
    long descriptor = earlier->descriptor.size ? text_number(earlier->descriptor) : 0;
    if (earlier->reads_file && descriptor == reopened) earlier->writes_file = true;
  }
}

static void expand_redirects(struct walker *walker, const struct syntax_node *node, struct shell_command *command) {
  for (const struct syntax_redirect *syntax = node->redirects; syntax; syntax = syntax->next) {
    struct shell_redirect redirect = expand_redirect(walker, syntax);
    follow_reopening(walker, command, &redirect);
    bool is_text = text_starts_with(text_of(redirect.symbol), "<<");
    bool is_open = !redirect.reads_file && !redirect.writes_file && text_among(redirect.target.text, "/dev/null 1 2");
    command->may_not_start |= !is_text && !is_open;
    SHELL_PUSH(walker->arena, command->redirects, redirect);
  }
}

bool walk_redirects(struct walker *walker, const struct syntax_node *node) {
  struct shell_command *command = new_command(walker);
  command->written = node->written;
  expand_redirects(walker, node, command);
  take_environment_uses(walker, command);
  list_and_examine(walker, command);
  return command->may_not_start;
}

/* The subscript in name[subscript]=value is arithmetic. */
static void follow_subscript(struct walker *walker, const struct syntax_word *word) {
  struct syntax_part head = {0}, *last = &head;
  for (const struct syntax_part *part = word->parts->next; part != word->equals; part = part->next) {
    last = last->next = SHELL_NEW(walker->arena, struct syntax_part);
    *last = *part;
  }
  last->next = NULL;
  struct shell_word subscript = expand_arithmetic(walker, head.next);
  subscript.text = text_after(text_until(subscript.text, subscript.text.size - 1), 1);
  follow_arithmetic(walker, &subscript);
  walker->has_array = true;
}

static struct shell_pair assign(struct walker *walker, const struct syntax_word *word, bool exported) {
  struct shell_pair pair = {word->parts->text, SHELL_UNKNOWN};
  const struct syntax_part *value = word->equals->next;
  bool whole = word->parts->next == word->equals, appends = word->equals->text.size > 1;
  size_t first_use = walker->environment_uses.count;
  if (whole && !appends && value && value->kind == PART_ARRAY && !value->next) {
    variable_set(walker, pair.name, expand_elements(walker, value->elements), false);
  } else if (whole && !appends) {
    struct shell_word expanded = expand_whole(walker, value);
    variable_set_word(walker, pair.name, expanded, exported);
    pair.value = expanded.text;
  } else {
    if (!whole) follow_subscript(walker, word);
    expand_whole(walker, value);
    variable_forget(walker, pair.name);
  }
  struct shell_environment_uses uses = walker->environment_uses;
  if (uses.count > first_use)
    variable_note_copies(walker, pair.name,
                         (struct shell_environment_uses){uses.items + first_use, uses.count - first_use});
  return pair;
}

static bool is_declaration(const struct walker *walker, const struct syntax_word *words) {
  const struct syntax_word *assignment = words;
  while (assignment && !assignment->equals) assignment = assignment->next;
  return assignment && shell_program_named(walker->request->find_program, words->written)->role == ROLE_DECLARE;
}

struct state walk_simple(struct walker *walker, const struct syntax_node *node) {
  struct shell_command *command = new_command(walker);
  command->written = node->written;
  size_t commands_before = walker->script->commands.count;
  if (is_declaration(walker, node->words))
    expand_declaration(walker, node->words, &command->words);
  else
    expand_words(walker, node->words, &command->words);
  /* No program's name starts with `=`, so this is meant for zsh whatever the shell is. */
  if (command->words.count && names_program_by_equals(node->words->parts) &&
      command->words.items[0].text.data[0] == '=')
    command->words.items[0] = path_of_program(walker, text_after(command->words.items[0].text, 1));
  expand_redirects(walker, node, command);
  struct state before = walker->state;
  for (const struct syntax_word *word = node->assignments; word; word = word->next) {
    struct shell_pair pair = assign(walker, word, command->words.count > 0);
    SHELL_PUSH(walker->arena, command->assignments, pair);
  }
  take_environment_uses(walker, command);
  if (command->words.count) return run_command(walker, command, before);
  bool may_fail = walker->script->commands.count > commands_before || walker->restricted;
  list_and_examine(walker, command);
  if (command->may_not_start)
    return state_merge(walker, state_at_most(before, UNLIKELY), state_at_most(walker->state, UNLIKELY));
  return state_at_most(walker->state, may_fail ? UNLIKELY : UNREACHED);
}
