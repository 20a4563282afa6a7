/* The output of the few commands that are commonly used to make text, a path or a program's name. */
#include "shell/escapes.h"
#include "shell/options.h"
#include "shell/walker.h"

static bool is_echo_option(struct text word) {
  for (size_t i = 1; i < word.size; i++)
    if (!shell_byte_in(word.data[i], "neE")) return false;
  return word.size > 1 && word.data[0] == '-';
}

static struct shell_word output_of_echo(struct walker *walker, const struct shell_command *command) {
  struct shell_words words = {command->words.items + 1, command->words.count - 1};
  bool escapes = command->dialect == SHELL_ZSH, ends_line = true;
  for (; words.count && is_echo_option(words.items[0].text); words.items++, words.count--) {
    escapes |= text_has_any(words.items[0].text, "e");
    if (text_has_any(words.items[0].text, "E")) escapes = false;
    ends_line &= !text_has_any(words.items[0].text, "n");
  }
  struct shell_word output = join_words(walker, words);
  for (size_t i = 0; i < words.count; i++) output.glob |= words.items[i].glob;
  /* Shells differ in what they make of these. */
  if (command->dialect == SHELL_POSIX && (text_has_any(output.text, "\\") || words.count + 1 < command->words.count))
    output.assumed = true;
  if (escapes && text_has_any(output.text, "\\")) {
    output.text = shell_unescape(walker->arena, output.text, SHELL_ESCAPES_OF_ECHO);
    output.pieces.count = 0;
  }
  struct shell_builder line = {.text = output.text};
  if (ends_line) shell_append(walker->arena, &line, TEXT("\n"));
  output.text = line.text;
  return output;
}

/* Prints `format` once, and returns how many of the `values` it used. */
static size_t print_format(struct walker *walker, struct shell_builder *output, struct text format,
                           struct shell_words values) {
  size_t used = 0;
  shell_spend(walker->arena, format.size);
  while (format.size) {
    struct text plain = text_until(format, text_find(format, '%'));
    shell_append(walker->arena, output, plain);
    format = text_after(format, plain.size);
    if (!format.size) break;
    size_t size = 1;
    while (size < format.size && shell_byte_in(format.data[size], "-+ #.*0123456789")) size++;
    struct text directive = text_until(format, size + 1),
                value = used < values.count ? values.items[used].text : TEXT("");
    format = text_after(format, directive.size);
    used += !text_is(directive, "%%");
    if (text_is(directive, "%%")) value = TEXT("%");
    if (text_is(directive, "%b")) value = shell_unescape(walker->arena, value, SHELL_ESCAPES_OF_ECHO);
    shell_append(walker->arena, output, text_among(directive, "%% %s %b") ? value : SHELL_UNKNOWN);
  }
  return used;
}

static struct shell_word output_of_printf(struct walker *walker, struct shell_words operands) {
  struct text written = operands.items[0].text, format = shell_unescape(walker->arena, written, SHELL_ESCAPES_OF_C);
  if (text_contains(written, "\\0")) return (struct shell_word){.text = SHELL_UNKNOWN}; /* It may go on past a NUL. */
  struct shell_builder output = {0};
  size_t next = 1, used;
  do {
    used = print_format(walker, &output, format, (struct shell_words){operands.items + next, operands.count - next});
    next += used;
  } while (used && next < operands.count);
  return (struct shell_word){.text = output.text, .feeder = join_words(walker, operands).feeder};
}

static struct shell_word output_of_mktemp(struct walker *walker, const struct shell_command *command) {
  const struct shell_option *chosen = shell_find_option(command, "-p --tmpdir");
  const struct shell_word *template = shell_operand(command, 0);
  struct shell_builder path = {0};
  if (template && !chosen && !shell_find_option(command, "-t")) {
    shell_append(walker->arena, &path, template->text);
    while (path.text.size && path.text.data[path.text.size - 1] == 'X') path.text.size--;
  } else {
    shell_append(walker->arena, &path,
                 chosen && chosen->value ? chosen->value->text : variable_text(walker, TEXT("TMPDIR")));
    shell_append(walker->arena, &path, TEXT("/tmp."));
  }
  shell_append(walker->arena, &path, SHELL_UNKNOWN);
  return (struct shell_word){.text = path.text};
}

struct shell_word path_of_program(struct walker *walker, struct text name) {
  struct shell_builder path = {.text = TEXT("\0/")};
  shell_append(walker->arena, &path, name);
  return (struct shell_word){.text = path.text};
}

static bool redirects_output(const struct shell_command *command) {
  for (size_t i = 0; i < command->redirects.count; i++) {
    const struct shell_redirect *redirect = &command->redirects.items[i];
    if (redirect->symbol[0] != '<' && text_number(redirect->descriptor) <= 1) return true;
  }
  return false;
}

/* The work tree is known only for the folder that the text starts in, and for itself. */
static bool prints_work_tree(const struct walker *walker, const struct shell_command *command) {
  const struct shell_request *request = walker->request;
  return request->work_tree.size && command->words.count == 3 && text_is(command->words.items[1].text, "rev-parse") &&
         text_is(command->words.items[2].text, "--show-toplevel") &&
         (text_equal(command->folder, request->folder) || text_equal(command->folder, request->work_tree));
}

static const struct shell_word *shaped(struct walker *walker, unsigned shape) {
  return keep_word(walker, (struct shell_word){.text = SHELL_UNKNOWN, .shape = shape});
}

static const struct shell_word *line_of(struct walker *walker, struct text text) {
  struct shell_builder line = {.text = text};
  shell_append(walker->arena, &line, TEXT("\n"));
  return keep_word(walker, (struct shell_word){.text = line.text});
}

static const struct shell_word *output_of_basename(struct walker *walker, const struct shell_command *command) {
  struct text name = shell_last_name(shell_operand(command, 0)->text);
  struct text suffix = command->operands.count == 2 ? shell_operand(command, 1)->text : TEXT("");
  if (suffix.size < name.size && text_equal(text_after(name, name.size - suffix.size), suffix))
    name.size -= suffix.size;
  return line_of(walker, name);
}

static const struct shell_word *output_of_seq(struct walker *walker, const struct shell_command *command) {
  enum { MOST_LISTED = 16 };
  for (size_t i = 0; i < command->operands.count; i++)
    if ((word_shape(shell_operand(command, i)) & SHAPE_COUNT) != SHAPE_COUNT) return NULL;
  long first = command->operands.count == 2 ? text_number(shell_operand(command, 0)->text) : 1;
  long last = text_number(shell_operand(command, command->operands.count - 1)->text);
  if (command->operands.count > 2 || first < 0 || last < first || last - first >= MOST_LISTED)
    return shaped(walker, SHAPE_NUMBER | SHAPE_NO_DASH);
  struct shell_builder lines = {0};
  for (long number = first; number <= last; number++) {
    shell_append(walker->arena, &lines, text_of_count(walker->arena, (size_t)number));
    shell_append(walker->arena, &lines, TEXT("\n"));
  }
  return keep_word(walker, (struct shell_word){.text = lines.text});
}

/* For a format whose fields are all digits, such as +%Y-%m-%d. */
static const struct shell_word *output_of_date(struct walker *walker, struct text format) {
  if (text_is(format, "+%s")) return shaped(walker, SHAPE_COUNT);
  if (format.size < 2 || format.data[0] != '+' || format.data[1] == '-') return NULL;
  for (size_t i = 1; i < format.size; i++) {
    bool is_field = format.data[i] == '%' && i + 1 < format.size && shell_byte_in(format.data[i + 1], "YymdjHMSsFT");
    if (!is_field && !shell_is_name_byte(format.data[i]) && !shell_byte_in(format.data[i], "-.:")) return NULL;
    i += is_field;
  }
  return shaped(walker, SHAPE_NO_DASH | SHAPE_ONE_FIELD);
}

/* For programs that work on their words alone, or print a count. */
static const struct shell_word *output_of_utility(struct walker *walker, const struct shell_command *command) {
  struct text name = command->program;
  size_t count = command->operands.count;
  if (text_is(name, "wc") && !count && command->options.count == 1 && shell_find_option(command, "-l -c -w -m"))
    return shaped(walker, SHAPE_COUNT);
  if (text_is(name, "nproc") && command->words.count == 1) return shaped(walker, SHAPE_COUNT);
  if (!count || count > 3) return NULL;
  if (text_is(name, "seq") && !command->options.count) return output_of_seq(walker, command);
  for (size_t i = 0; i < count; i++)
    if (!text_known(shell_operand(command, i)->text) || shell_operand(command, i)->glob) return NULL;
  struct text first = shell_operand(command, 0)->text;
  if (text_is(name, "date") && count == 1 && command->options.count == (shell_find_option(command, "-u") ? 1U : 0U))
    return output_of_date(walker, first);
  if (command->options.count) return NULL;
  if (text_is(name, "dirname") && count == 1) return line_of(walker, shell_folder_name(first));
  return text_is(name, "basename") && count <= 2 ? output_of_basename(walker, command) : NULL;
}

static const struct shell_word *likely_output(struct walker *walker, const struct shell_command *command) {
  if (command->output) return command->output;
  const struct shell_word *utility = output_of_utility(walker, command);
  if (utility) return utility;
  const struct shell_word *first = shell_operand(command, 0);
  enum shell_role role = command->known->role;
  if (role == ROLE_CD && !(first && text_is(first->text, "-"))) return keep_word(walker, (struct shell_word){0});
  if (role == ROLE_ECHO) return keep_word(walker, output_of_echo(walker, command));
  if (role == ROLE_PRINTF && first) return keep_word(walker, output_of_printf(walker, shell_trailing_words(command)));
  if (role == ROLE_CAT && !command->options.count &&
      (!first || (command->operands.count == 1 && text_is(first->text, "-"))))
    return command->input;
  if (role == ROLE_TEE) return command->input;
  if (role == ROLE_PWD) return keep_word(walker, (struct shell_word){.text = command->folder});
  if (role == ROLE_GIT && prints_work_tree(walker, command))
    return keep_word(walker, (struct shell_word){.text = walker->request->work_tree});
  if (role == ROLE_MKTEMP) return keep_word(walker, output_of_mktemp(walker, command));
  bool finds_program = role == ROLE_WHICH || (role == ROLE_WRAPPER && shell_find_option(command, "-v"));
  return finds_program && command->operands.count == 1 ? keep_word(walker, path_of_program(walker, first->text)) : NULL;
}

static bool output_is_assumed(const struct shell_command *command) {
  enum shell_role role = command->known->role;
  if (role == ROLE_PWD && (command->folder_is_assumed || command->words.count > 1)) return true;
  if (role == ROLE_GIT && command->folder_is_assumed) return true;
  if (role == ROLE_PRINTF && command->options.count) return true;
  for (size_t i = 0; i < command->words.count; i++)
    if (command->words.items[i].assumed || (role == ROLE_PRINTF && command->words.items[i].glob)) return true;
  return command->background;
}

const struct shell_word *printed_by(struct walker *walker, const struct shell_command *command) {
  const struct shell_word *output = command->calls_function ? NULL : likely_output(walker, command);
  if (!output || !output_is_assumed(command)) return output;
  struct shell_word assumed = *output;
  assumed.assumed = true;
  return keep_word(walker, assumed);
}

static const struct shell_word *output_of(struct walker *walker, const struct shell_command *command) {
  const struct shell_word *output = redirects_output(command) ? NULL : printed_by(walker, command);
  if (!output || !command->may_not_start) return output;
  struct shell_word or_nothing = *output;
  or_nothing.shape &= ~(unsigned)SHAPE_ONE_FIELD;
  or_nothing.assumed |= !text_equal(output->text, SHELL_UNKNOWN);
  return keep_word(walker, or_nothing);
}

/* The last stage of a pipeline, or what a group of one holds. */
static const struct syntax_node *printer_in(const struct syntax_node *node) {
  for (const struct syntax_node *child; (child = node->children) && !node->redirects; node = child) {
    if (node->kind == NODE_PIPELINE)
      while (child->next) child = child->next;
    else if ((node->kind != NODE_SEQUENCE && node->kind != NODE_SUBSHELL) || child->next)
      break;
  }
  return node;
}

static bool is_row_of_simple_commands(const struct syntax_node *node) {
  if ((node->kind != NODE_SEQUENCE && node->kind != NODE_AND_OR) || node->redirects) return false;
  for (const struct syntax_node *child = node->children; child; child = child->next)
    if (child->kind != NODE_SIMPLE || child->after_or) return false;
  return true;
}

static const struct shell_word *output_of_row(struct walker *walker, const struct syntax_node *row, size_t first) {
  const struct syntax_node *child = row->children;
  struct shell_builder all = {0};
  const struct shell_command *feeder = NULL;
  bool any_known = false, assumed = false;
  for (size_t i = first; child && i < walker->script->commands.count; i++) {
    const struct shell_command *command = walker->script->commands.items[i];
    if (command->written.data != child->written.data) continue;
    const struct shell_word *output = output_of(walker, command);
    shell_append(walker->arena, &all, output ? output->text : TEXT("\0\n"));
    any_known |= output && output->text.size;
    if (!output || output->feeder) feeder = output ? output->feeder : command;
    assumed |= output && (output->assumed || output->glob);
    assumed |=
        row->kind == NODE_AND_OR && child->next && (!command->cannot_fail || command->may_not_start || child->negated);
    child = child->next;
  }
  return any_known ? keep_word(walker, (struct shell_word){.text = all.text, .assumed = assumed, .feeder = feeder})
                   : NULL;
}

const struct shell_word *known_output(struct walker *walker, const struct syntax_node *node, size_t first) {
  const struct shell_command *last = walker->script->commands.items[walker->script->commands.count - 1];
  node = printer_in(node);
  if (is_row_of_simple_commands(node)) return output_of_row(walker, node, first);
  return node->kind == NODE_SIMPLE && node->written.data == last->written.data ? output_of(walker, last) : NULL;
}
