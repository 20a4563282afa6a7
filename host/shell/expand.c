/* Turns words into the fields that Bash would pass, walking the commands inside them on the way. */
#include "shell/expansion.h"
#include "shell/parser.h"
#include "shell/span.h"

static void expand_parts(struct expansion *expansion, const struct syntax_part *parts);

const struct shell_word *keep_word(struct walker *walker, struct shell_word word) {
  struct shell_word *kept = SHELL_NEW(walker->arena, struct shell_word);
  *kept = word;
  return kept;
}

static struct shell_word take_word(struct expansion *expansion) {
  struct shell_word word = expansion->word;
  word.text = expansion->builder.text.size ? expansion->builder.text : TEXT("");
  word.computed |= word.glob;
  word.assumed |= word.glob && expansion->quotes_wildcard; /* Its text no longer shows which wildcards count. */
  if (word.matched_in.size && word.text.size != expansion->match_size) word.assumed = true; /* It is no match. */
  if (!expansion->fields) word.splits = false;
  if (word.computed) expansion->walker->script->only_commands = false;
  *expansion = (struct expansion){expansion->walker, expansion->fields, expansion->fields_are_assumed};
  return word;
}

static void end_field(struct expansion *expansion) {
  if (!expansion->started) return;
  shell_spend(expansion->walker->arena, SHELL_WORK_FOR_WORD);
  struct shell_word field = take_word(expansion);
  SHELL_PUSH(expansion->walker->arena, *expansion->fields, field);
}

static void add(struct expansion *expansion, struct text text, bool quoted) {
  unsigned *shape = &expansion->word.shape;
  if (text.size) *shape = *shape & SHAPE_ONE_FIELD ? *shape & SHAPE_NO_DASH : 0;
  shell_append(expansion->walker->arena, &expansion->builder, text);
  expansion->started = true;
  if (quoted) expansion->quotes_wildcard |= text_has_any(text, "*?[\\");
  if (quoted || !expansion->fields) return;
  for (size_t i = 0; i < text.size; i++) {
    char byte = text.data[i];
    expansion->word.glob |= byte == '*' || byte == '?' || byte == '(' || (byte == ']' && expansion->bracket_open);
    expansion->bracket_open |= byte == '[';
  }
}

void expansion_add_unknown(struct expansion *expansion) {
  add(expansion, SHELL_UNKNOWN, true);
  expansion->word.computed = expansion->has_unknown_text = true;
}

static void add_piece(struct expansion *expansion, struct text text, enum shell_quoting quoting) {
  const struct shell_word *source = expansion->walker->surroundings.source;
  struct shell_piece piece = {expansion->builder.text.size, text, source, quoting};
  if (quoting != SHELL_DECODED && shell_is_slice(text, source->text))
    SHELL_PUSH(expansion->walker->arena, expansion->word.pieces, piece);
  add(expansion, text, quoting != SHELL_BARE);
}

static void add_written(struct expansion *expansion, struct text text, enum shell_quoting quoting) {
  while (expansion->strips_tabs && text.size) {
    struct text before = expansion->builder.text;
    while (text_starts_with(text, "\t") && (!before.size || before.data[before.size - 1] == '\n'))
      text = text_after(text, 1);
    struct text line = text_until(text, text_find(text, '\n') + 1);
    add_piece(expansion, line, quoting);
    text = text_after(text, line.size);
  }
  add_piece(expansion, text, quoting);
}

/* A loop's variable holds one match of a glob, which says nothing of the same glob in another folder. */
static void note_match(struct expansion *expansion, const struct shell_word *value) {
  struct text folder = variable_text(expansion->walker, TEXT("PWD"));
  expansion->word.matched_in = value->matched_in;
  expansion->match_size = value->text.size;
  if (!text_starts_with(value->text, "/") && !text_equal(value->matched_in, folder)) expansion->word.assumed = true;
}

static void add_computed(struct expansion *expansion, const struct shell_word *value, struct text text, bool quoted) {
  bool is_first = !expansion->builder.text.size;
  unsigned shape = text_known(text) || value->assumed || text.size != value->text.size ? 0 : value->shape;
  add(expansion, text, quoted && !value->glob);
  if (is_first) expansion->word.shape = shape;
  expansion->has_unknown_text |= !text_known(text) && !(shape & SHAPE_NUMBER);
  expansion->word.computed = true;
  expansion->word.glob |= value->glob;
  expansion->word.assumed |= value->assumed;
  expansion->word.splits |= !quoted && (value->glob || (!text_known(text) && !(shape & SHAPE_ONE_FIELD)));
  expansion->word.injected |= value->injected;
  if (value->matched_in.size) note_match(expansion, value);
  if (value->feeder) expansion->word.feeder = value->feeder;
}

void expansion_add_value(struct expansion *expansion, const struct shell_word *value, bool quoted) {
  struct text rest = value->text;
  if (quoted || !expansion->fields) {
    bool quotes_wildcard = expansion->quotes_wildcard;
    add_computed(expansion, value, rest, true);
    if (!quoted) expansion->quotes_wildcard = quotes_wildcard;
    return;
  }
  if (value->assumed) expansion->fields_are_assumed = true;
  if (!text_is(variable_text(expansion->walker, TEXT("IFS")), " \t\n")) {
    add_computed(expansion, &(struct shell_word){.feeder = value->feeder, .glob = value->glob}, SHELL_UNKNOWN, false);
    return;
  }
  shell_spend(expansion->walker->arena, rest.size);
  while (rest.size) {
    size_t size = 0;
    while (size < rest.size && !shell_byte_in(rest.data[size], " \t\n")) size++;
    if (size)
      add_computed(expansion, value, text_until(rest, size), false);
    else
      end_field(expansion);
    rest = text_after(rest, size ? size : 1);
  }
}

void expansion_add_parameter(struct expansion *expansion, const struct shell_word *value, bool quoted) {
  bool stays_whole = expansion->walker->surroundings.dialect == SHELL_ZSH && expansion->fields && value->text.size &&
                     text_known(value->text);
  expansion_add_value(expansion, value, quoted || stays_whole);
}

void expansion_add_list(struct expansion *expansion, struct shell_words list, bool quoted, bool as_fields) {
  expansion->holds_list = true;
  for (size_t i = 0; i < list.count; i++) {
    shell_spend(expansion->walker->arena, 1);
    if (i > 0 && expansion->fields && (as_fields || !quoted))
      end_field(expansion);
    else if (i > 0)
      add(expansion, TEXT(" "), true);
    expansion_add_parameter(expansion, &list.items[i], quoted);
    expansion->word.splits |= list.items[i].splits;
    expansion->word.assumed |= list.items[i].glob && (!expansion->fields || (quoted && !as_fields));
  }
}

struct expansion expand_aside(struct walker *walker, const struct syntax_part *parts) {
  struct expansion aside = {.walker = walker};
  shell_descend(walker->arena);
  expand_parts(&aside, parts);
  shell_ascend(walker->arena);
  aside.word.text = aside.builder.text.size ? aside.builder.text : TEXT("");
  return aside;
}

struct shell_word expand_arithmetic(struct walker *walker, const struct syntax_part *parts) {
  struct expansion aside = expand_aside(walker, parts);
  aside.word.shape = aside.has_unknown_text ? 0 : SHAPE_NUMBER;
  return aside.word;
}

static void add_arithmetic(struct expansion *expansion, const struct syntax_part *part) {
  struct shell_word expression = expand_arithmetic(expansion->walker, part->inner);
  struct shell_word result = {.text = SHELL_UNKNOWN, .shape = follow_arithmetic(expansion->walker, &expression)};
  if (text_starts_with(part->text, "-")) result.shape &= ~(unsigned)SHAPE_NO_DASH; /* A long sequence in braces. */
  expansion_add_value(expansion, &result, true);
}

static void expand_array(struct expansion *expansion, const struct syntax_part *part) {
  shell_descend(expansion->walker->arena);
  expand_elements(expansion->walker, part->elements);
  shell_ascend(expansion->walker->arena);
  expansion_add_unknown(expansion);
}

static void add_output(struct expansion *expansion, struct output output, bool quoted) {
  struct shell_word value = output.text ? *output.text : (struct shell_word){.text = SHELL_UNKNOWN};
  while (value.text.size && value.text.data[value.text.size - 1] == '\n') value.text.size--;
  value.feeder = output.command;
  if (output.command) expansion->walker->script->commands.items[output.command->index]->captured = true;
  value.assumed |= value.glob && (quoted || !expansion->fields); /* It holds all the matches in one word. */
  expansion_add_value(expansion, &value, quoted);
}

/* Walks a substitution whose text has been collected in `inner`. */
static struct output walk_late(struct expansion *inner) {
  struct walker *walker = inner->walker;
  struct state before = walker->state;
  struct output output = walk_text(walker, keep_word(walker, take_word(inner)));
  walker->state = before;
  return output;
}

/* Inside backticks a backslash hides only a few bytes, and is dropped before the text is parsed. */
static struct output walk_backticks(struct walker *walker, const struct syntax_part *part) {
  struct expansion inner = {.walker = walker};
  const char *hidden = part->quoting == SHELL_DOUBLE_QUOTED ? "$`\\\"" : "$`\\";
  size_t start = 0;
  for (size_t i = 0; i + 1 < part->text.size; i++) {
    if (part->text.data[i] != '\\' || !shell_byte_in(part->text.data[i + 1], hidden)) continue;
    add_piece(&inner, text_after(text_until(part->text, i), start), SHELL_IN_BACKTICKS);
    start = ++i;
  }
  add_piece(&inner, text_after(part->text, start), SHELL_IN_BACKTICKS);
  return walk_late(&inner);
}

static struct output walk_verbatim(struct walker *walker, const struct syntax_part *part) {
  struct expansion inner = {.walker = walker};
  add_piece(&inner, part->text, SHELL_VERBATIM);
  return walk_late(&inner);
}

static void expand_process(struct expansion *expansion, const struct syntax_part *part) {
  struct walker *walker = expansion->walker;
  struct surroundings outer = walker->surroundings;
  bool is_read = text_is(part->text, "<");
  if (!is_read) walker->surroundings.input = NULL;
  struct output output = walk_subshell(walker, part->body);
  walker->surroundings = outer;
  add(expansion, TEXT("/dev/fd/"), true);
  expansion_add_unknown(expansion);
  if (is_read) expansion->word.feeder = output.command;
  if (is_read) expansion->word.content = output.text;
}

static void expand_template(struct expansion *expansion, const struct syntax_part *part) {
  struct shell_arena *arena = expansion->walker->arena;
  if (!text_has_any(part->text, "$`\\") && text_known(part->text)) {
    add_written(expansion, part->text, SHELL_IN_HEREDOC);
    return;
  }
  shell_spend(arena, SHELL_WORK_TO_PARSE_BYTE * part->text.size);
  struct parser parser = parser_open(arena, part->text, expansion->walker->surroundings.dialect);
  const struct syntax_part *parts = parse_template(&parser);
  shell_descend(arena);
  expand_parts(expansion, parts); /* After a mistake Bash has already run what came before it. */
  shell_ascend(arena);
  if (parser.problem) expansion_add_unknown(expansion);
}

static void expand_part(struct expansion *expansion, const struct syntax_part *part) {
  struct walker *walker = expansion->walker;
  bool quoted = part->quoting != SHELL_BARE;
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD);
  if (part->kind != PART_TEXT && part->kind != PART_TEMPLATE) walker->script->only_commands = false;
  switch (part->kind) {
  case PART_TEXT: add_written(expansion, part->text, part->quoting); break;
  case PART_TEMPLATE: expand_template(expansion, part); break;
  case PART_PARAMETER: expand_parameter(expansion, part); break;
  case PART_COMMAND: add_output(expansion, walk_subshell(walker, part->body), quoted); break;
  case PART_BACKTICKS: add_output(expansion, walk_backticks(walker, part), quoted); break;
  case PART_SCRIPT: add_output(expansion, walk_verbatim(walker, part), quoted); break;
  case PART_PROCESS: expand_process(expansion, part); break;
  case PART_HOLE:
    expansion_add_unknown(expansion);
    expansion->word.injected = true;
    expansion->word.splits |= !quoted;
    expansion->word.feeder = walker->surroundings.source->feeder;
    break;
  case PART_ARITHMETIC: add_arithmetic(expansion, part); break;
  case PART_ARRAY: expand_array(expansion, part); break;
  case PART_QUALIFIER: list_doubt(walker, part->text, "may be a glob qualifier, with which zsh can run code"); break;
  }
}

static void expand_parts(struct expansion *expansion, const struct syntax_part *parts) {
  for (; parts; parts = parts->next) expand_part(expansion, parts);
}

bool names_program_by_equals(const struct syntax_part *part) {
  return part->kind == PART_TEXT && part->quoting == SHELL_BARE && part->text.size > 1 && part->text.data[0] == '=' &&
         shell_is_name_byte(part->text.data[1]);
}

/* Expands the first part, with a leading tilde, and returns the parts after it. */
static const struct syntax_part *expand_tilde(struct expansion *expansion, const struct syntax_part *part) {
  if (!part || part->kind != PART_TEXT || part->quoting != SHELL_BARE) return part;
  if (expansion->walker->surroundings.dialect == SHELL_ZSH && names_program_by_equals(part)) {
    expansion_add_unknown(expansion);
    add(expansion, TEXT("/"), true);
    add_written(expansion, text_after(part->text, 1), SHELL_BARE);
    return part->next;
  }
  if (!text_starts_with(part->text, "~")) return part;
  struct text prefix = text_until(part->text, text_find(part->text, '/'));
  prefix = text_until(prefix, text_find(prefix, ':'));
  const struct syntax_part *next = prefix.size == part->text.size ? part->next : NULL;
  if (next && !(next->quoting == SHELL_BARE && text_starts_with(next->text, "/"))) return part;
  const char *name = prefix.size == 1 ? "HOME" : text_is(prefix, "~+") ? "PWD" : text_is(prefix, "~-") ? "OLDPWD" : "";
  struct shell_word folder = variable_word(expansion->walker, text_of(name));
  add(expansion, folder.text, true);
  expansion->word.computed |= !text_known(folder.text);
  expansion->word.assumed |= folder.assumed;
  add_written(expansion, text_after(part->text, prefix.size), SHELL_BARE);
  return part->next;
}

struct shell_word expand_whole(struct walker *walker, const struct syntax_part *parts) {
  struct expansion expansion = {.walker = walker};
  expand_parts(&expansion, expand_tilde(&expansion, parts));
  return take_word(&expansion);
}

struct shell_word expand_pattern(struct walker *walker, const struct syntax_part *parts) {
  struct expansion expansion = {.walker = walker};
  expand_parts(&expansion, expand_tilde(&expansion, parts));
  expansion.word.assumed |= expansion.quotes_wildcard;
  return take_word(&expansion);
}

struct shell_word expand_heredoc(struct walker *walker, const struct syntax_redirect *redirect) {
  struct expansion expansion = {.walker = walker, .strips_tabs = redirect->symbol[2] == '-'};
  expand_parts(&expansion, redirect->heredoc->parts);
  return take_word(&expansion);
}

/* In a word shaped like an assignment, a tilde may also follow the `=`. */
static void expand_with_tildes(struct expansion *expansion, const struct syntax_part *parts) {
  for (parts = expand_tilde(expansion, parts); parts;) {
    expand_part(expansion, parts);
    parts = parts->is_equals ? expand_tilde(expansion, parts->next) : parts->next;
  }
}

static void expand_alternative(const struct syntax_part *parts, void *expansion) {
  expand_with_tildes(expansion, parts);
  end_field(expansion);
}

static void expand_word(struct walker *walker, const struct syntax_word *word, struct shell_words *fields,
                        bool splits) {
  size_t first = fields->count;
  struct expansion expansion = {.walker = walker, .fields = splits ? fields : NULL};
  if (splits) {
    expand_braces(walker->arena, word->parts, expand_alternative, &expansion);
  } else {
    expand_with_tildes(&expansion, word->parts);
    SHELL_PUSH(walker->arena, *fields, take_word(&expansion));
  }
  /* An assumed value that is empty leaves no word to carry the doubt. */
  if (expansion.fields_are_assumed && (fields->count == first || !fields->items[fields->count - 1].assumed))
    list_doubt(walker, word->written, "is known only at run time");
  if (fields->count != first + 1) return;
  fields->items[first].written = word->written;
  fields->items[first].source = walker->surroundings.source;
}

void expand_words(struct walker *walker, const struct syntax_word *words, struct shell_words *fields) {
  for (; words; words = words->next) expand_word(walker, words, fields, true);
}

struct shell_words expand_elements(struct walker *walker, const struct syntax_word *elements) {
  struct shell_words fields = {0};
  walker->has_array = true;
  for (const struct syntax_word *element = elements; element; element = element->next) {
    if (text_starts_with(element->written, "[")) list_doubt(walker, element->written, "may hold a subscript");
    expand_word(walker, element, &fields, true);
  }
  struct shell_environment_uses uses = walker->environment_uses;
  walker->environment_uses = (struct shell_environment_uses){0};
  list_lookups(walker, globs_among(walker, fields));
  walker->environment_uses = uses;
  return fields;
}

/* To Bash, a word with braces in it is no assignment any more. */
static bool stays_assignment(const struct walker *walker, const struct syntax_word *word) {
  return word->equals && (walker->surroundings.dialect == SHELL_ZSH || !has_braces(word->parts));
}

void expand_declaration(struct walker *walker, const struct syntax_word *words, struct shell_words *fields) {
  for (; words; words = words->next) expand_word(walker, words, fields, !stays_assignment(walker, words));
}

struct shell_word join_words(struct walker *walker, struct shell_words words) {
  struct expansion joined = {.walker = walker};
  for (size_t i = 0; i < words.count; i++) {
    const struct shell_word *word = &words.items[i];
    if (i > 0) add(&joined, TEXT(" "), true);
    for (size_t k = 0; k < word->pieces.count; k++) {
      struct shell_piece piece = word->pieces.items[k];
      piece.offset += joined.builder.text.size;
      SHELL_PUSH(walker->arena, joined.word.pieces, piece);
    }
    shell_spend(walker->arena, SHELL_WORK_FOR_WORD * word->pieces.count);
    add(&joined, word->text, true);
    joined.word.assumed |= word->assumed;
    if (word->feeder) joined.word.feeder = word->feeder;
  }
  return take_word(&joined);
}
