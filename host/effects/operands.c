/* Applies a program's description to a command: first what its options change, then the effects on its operands. */
#include "effects/analysis.h"
#include "shell/options.h"
#include "json/scan.h"
#include "json/write.h"

enum slot { SLOT_FIRST, SLOT_SECOND, SLOT_REST, SLOT_LAST, SLOT_COUNT };

/* The option that counts among those of one key of `when`. */
struct lookup {
  const char *names;
  const struct shell_option *option;
};

/* The description, as the command's options have changed it. */
struct plan {
  struct text slots[SLOT_COUNT], effects, default_operand, prints, only;
  bool rest_are_sources, recursive, follows_links;
  const struct shell_word *destination; /* From an option such as `cp -t`. */
  struct text destination_phrases;
  bool has_function;
  struct {
    struct lookup *items;
    size_t count;
  } lookups;
};

static void replace_if_given(struct text *text, const struct json *value) {
  if (value) *text = json_plain_text(value);
}

static void take_slots(struct plan *plan, const struct json *slots) {
  static const char *const names[SLOT_COUNT] = {"first", "second", "rest", "last"};
  for (enum slot slot = SLOT_FIRST; slot < SLOT_COUNT; slot++)
    replace_if_given(&plan->slots[slot], json_get(slots, names[slot]));
  if (json_get(slots, "rest")) plan->rest_are_sources = false;
  if (!json_get(slots, "sources")) return;
  plan->slots[SLOT_REST] = json_plain_text(json_get(slots, "sources"));
  plan->rest_are_sources = true;
}

/* The keys that a description and an entry of its `when` have in common. */
static void take_common_keys(struct plan *plan, const struct json *part) {
  const struct json *operands = json_get(part, "operands");
  for (enum slot slot = SLOT_FIRST; operands && slot < SLOT_COUNT; slot++) plan->slots[slot] = TEXT("");
  if (operands) take_slots(plan, operands);
  replace_if_given(&plan->default_operand, json_get(part, "default"));
  replace_if_given(&plan->prints, json_get(part, "prints"));
  replace_if_given(&plan->only, json_get(part, "only"));
  if (json_is_true(json_get(part, "follows_links"))) plan->follows_links = true;
}

static void call_function(struct examination *examination, const struct shell_program *program,
                          const struct json *part) {
  const struct json *inspect = json_get(part, "inspect");
  if (inspect) examination->analysis->source->inspect(examination, program, inspect);
}

static bool lands_inside(struct text phrases) {
  struct phrase phrase;
  return phrase_take(&phrases, &phrase, &(struct buffer){0}) && phrase.into;
}

/* Each key is looked up once, however often its options are repeated. */
static const struct shell_option *find_given(struct examination *examination, struct plan *plan, struct text names) {
  for (size_t i = 0; i < plan->lookups.count; i++)
    if (plan->lookups.items[i].names == names.data) return plan->lookups.items[i].option;
  const struct shell_command *command = examination->command;
  shell_spend(examination->arena, command->options.count);
  struct lookup lookup = {names.data, shell_find_option(command, keep_text(examination->arena, names).data)};
  SHELL_PUSH(examination->arena, plan->lookups, lookup);
  return lookup.option;
}

/* An option that is given, and the program or subcommand whose `when` is being read. */
struct given_option {
  const struct shell_option *option;
  const struct shell_program *program;
};

static void apply_change(struct examination *examination, struct plan *plan, struct given_option given,
                         const struct json *change);

static void apply_nested_changes(struct examination *examination, struct plan *plan, struct given_option given,
                                 const struct json *when) {
  JSON_EACH_KEY(names, when) {
    given.option = find_given(examination, plan, json_plain_text(names));
    if (given.option) apply_change(examination, plan, given, names + 1);
  }
}

static void apply_change(struct examination *examination, struct plan *plan, struct given_option given,
                         const struct json *change) {
  take_common_keys(plan, change);
  take_slots(plan, change);
  replace_if_given(&plan->effects, json_get(change, "instead"));
  if (json_get(change, "recursive")) plan->recursive = json_is_true(json_get(change, "recursive"));
  struct text effects = json_plain_text(json_get(change, "effects"));
  if (lands_inside(effects) && given.option->value) {
    plan->destination = given.option->value;
    plan->destination_phrases = effects;
  } else {
    add_phrases(examination, effects, given.option->value, false);
  }
  call_function(examination, given.program, change);
  apply_nested_changes(examination, plan, given, json_get(change, "when"));
}

static bool is_at_or_above(const struct shell_program *program, const struct shell_program *subcommand) {
  while (subcommand && subcommand != program) subcommand = subcommand->parent;
  return subcommand != NULL;
}

/* A later --no-force takes back --force. */
static bool is_cancelled(struct examination *examination, struct plan *plan, const struct shell_option *option,
                         struct text names) {
  const struct shell_command *command = examination->command;
  if (!(option->owner->traits & NEGATES) || option->owner != command->subcommand) return false;
  return !find_given(examination, plan, names);
}

/* The subcommand's own `when` comes first, and an option that it lists hides its parent's of the same name. */
static void apply_option(struct examination *examination, struct plan *plan, const struct shell_option *option) {
  const struct shell_command *command = examination->command;
  const struct shell_program *program =
      is_at_or_above(option->owner, command->subcommand) ? command->subcommand : option->owner;
  for (bool found = false; program && !found; program = program->parent) {
    const struct json *when = json_get(program->description, "when");
    JSON_EACH_KEY(names, when) {
      if (!shell_option_in_list(command, option, json_plain_text(names))) continue;
      found = true;
      if (!is_cancelled(examination, plan, option, json_plain_text(names)))
        apply_change(examination, plan, (struct given_option){option, program}, names + 1);
    }
    found = found || shell_option_among(command, option, program->options);
  }
}

static void examine_option(struct examination *examination, struct plan *plan, const struct shell_option *option) {
  const struct shell_command *command = examination->command;
  if (!(option->owner->traits & ANY_WORDS) && !shell_option_is_listed(option))
    add_unknown(examination, "option", command->words.items[option->word].text, "is an option that is not described");
  apply_option(examination, plan, option);
}

static const char LATE_OPTION[] = "follows an operand, where some versions of the program take it for a file";

/* BSD's programs take each word after the first operand for a file. That matters for a value, or where one is written.
 */
static void examine_late_options(struct examination *examination, const struct plan *plan) {
  const struct shell_command *command = examination->command;
  if (!command->operands.count || !json_is_true(json_get(command->subcommand->description, "strict_order"))) return;
  for (size_t i = command->operands.items[0]; plan->slots[SLOT_SECOND].size && i < command->words.count; i++)
    if (text_is(command->words.items[i].text, "--")) add_unknown(examination, "word", TEXT("--"), LATE_OPTION);
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    bool matters = option->word_after > option->word + 1 || plan->slots[SLOT_SECOND].size;
    if (matters && option->word > command->operands.items[0])
      add_unknown(examination, "word", command->words.items[option->word].text, LATE_OPTION);
  }
}

static bool asks_about_program(const struct shell_command *command, const struct shell_option *option) {
  if (command->known->role == ROLE_GIT) return false; /* Its --help starts a viewer. */
  if (shell_option_among(command, option, "-h -help --help -version --version")) return true;
  return !command->operands.count && shell_option_among(command, option, "-v -V");
}

/* A dry run loses nothing, but it may still talk to a server or load code, so the list says that there is one. */
static void note_dry_run(struct examination *examination) {
  const struct shell_command *command = examination->command;
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (!shell_option_among(command, option, shell_option_lister(option)->inert)) continue;
    if (asks_about_program(command, option)) continue;
    add_phrases(examination, TEXT("read:names dry-run:{}"), &(struct shell_word){.text = command->program}, false);
    return;
  }
}

static void note_folder_options(struct examination *examination) {
  const struct shell_command *command = examination->command;
  if (command->subcommand->remote) return;
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (!shell_option_among(command, option, option->owner->folder)) continue;
    add_phrases(examination, TEXT("read:names listing ./"), NULL, false);
    return;
  }
}

/* Its operands from some point on are a command, or text for a shell, which is examined in its own right. */
static bool passes_operands_on(const struct shell_program *program) {
  return program->role >= ROLE_WRAPPER && program->role <= ROLE_PARALLEL;
}

static size_t own_operand_count(const struct shell_command *command) {
  size_t count = command->operands.count - command->subcommand_words;
  if (!passes_operands_on(command->subcommand)) return count;
  return count < command->subcommand->skips ? count : command->subcommand->skips;
}

static enum slot slot_of(const struct plan *plan, size_t index, size_t count) {
  if (index == 0 && plan->slots[SLOT_FIRST].size) return SLOT_FIRST;
  if (index == 1 && plan->slots[SLOT_SECOND].size) return SLOT_SECOND;
  bool is_only_source = count == 1 && plan->rest_are_sources; /* As in `ln -s target`, or `rsync host:folder`. */
  return index == count - 1 && plan->slots[SLOT_LAST].size && !is_only_source && !plan->destination ? SLOT_LAST
                                                                                                    : SLOT_REST;
}

static void add_uncovered(struct examination *examination, const struct shell_word *operand, size_t index) {
  const struct shell_program *program = examination->command->subcommand;
  if (program->traits & ANY_WORDS || passes_operands_on(program)) return;
  if (!shell_has_subcommands(program))
    add_unknown(examination, "operand", operand->text, "is an operand that is not described");
  else if (index == 0)
    add_unknown(examination, "subcommand", operand->text, "is a subcommand that is not described");
}

static void add_operands(struct examination *examination, struct plan *plan) {
  const struct shell_command *command = examination->command;
  size_t count = own_operand_count(command), in_rest = 0;
  for (size_t i = 0; i < count; i++) in_rest += slot_of(plan, i, count) == SLOT_REST;
  if (plan->rest_are_sources && in_rest && slot_of(plan, count - 1, count) == SLOT_LAST) {
    plan->destination = shell_operand(command, command->subcommand_words + count - 1);
    plan->destination_phrases = plan->slots[SLOT_LAST];
    count--;
  }
  for (size_t i = 0; i < count; i++) {
    const struct shell_word *operand = shell_operand(command, command->subcommand_words + i);
    enum slot slot = slot_of(plan, i, count);
    bool may_hold_destination = plan->rest_are_sources && !plan->destination; /* As in `cp *`. */
    if (slot == SLOT_REST && plan->slots[SLOT_REST].size && !may_hold_destination)
      notes_on(examination, operand)->takes_many = true;
    notes_on(examination, operand)->is_text = text_is(plan->slots[slot], "text");
    if (slot == SLOT_REST && plan->destination)
      add_transfer(examination, plan->slots[SLOT_REST], operand, plan->destination_phrases, plan->destination,
                   plan->recursive, in_rest > 1);
    else if (plan->slots[slot].size)
      add_phrases(examination, plan->slots[slot], operand, plan->recursive);
    else if (!plan->has_function)
      add_uncovered(examination, operand, i);
  }
  /* A search that is given no file reads its input, if it has any. */
  bool reads_input =
      plan->prints.size && !plan->recursive && !text_is(plan->prints, "paths") && (command->feeder || command->input);
  if (in_rest || !plan->default_operand.size || reads_input) return;
  struct text assumed = plan->default_operand;
  if (text_is(assumed, "~")) assumed = variable_text(examination->walker, TEXT("HOME"));
  add_phrases(examination, plan->slots[SLOT_REST], &(struct shell_word){.text = assumed}, plan->recursive);
}

/* The globs that narrow a search, as a JSON list; nothing unless each is a plain glob for a name. */
static void write_names(struct buffer *out, const struct shell_command *command, struct text options) {
  struct buffer names = {0};
  buffer_add_byte(&names, '[');
  bool are_plain = true;
  for (size_t i = 0; options.size && i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (!option->value || !shell_option_in_list(command, option, options)) continue;
    struct text glob = option->value->text;
    if (text_starts_with(glob, "!")) continue;
    while (text_starts_with(glob, "**/")) glob = text_after(glob, 3);
    are_plain = are_plain && text_known(glob) && !text_has_any(glob, "/");
    json_write_separator(&names);
    json_write_string(&names, glob);
  }
  buffer_add_byte(&names, ']');
  if (are_plain && names.size > 2) json_write_source_member(out, "names", buffer_text(&names));
  buffer_free(&names);
}

/* The further fields for the effects on a search's operands, or NULL. */
static const struct json *search_fields(const struct plan *plan, const struct shell_command *command) {
  struct buffer object = {0};
  buffer_add_byte(&object, '{');
  write_names(&object, command, plan->only);
  if (plan->follows_links) json_write_source_member(&object, "follows_links", TEXT("true"));
  buffer_add_byte(&object, '}');
  const struct json *parsed = object.size > 2 ? json_parse_copy(buffer_text(&object), NULL) : NULL;
  buffer_free(&object);
  return parsed;
}

static enum printed printed_from(struct text name) {
  if (text_is(name, "paths")) return PRINTS_PATHS;
  return text_is(name, "lines") ? PRINTS_LINES : PRINTS_TEXT;
}

void apply_description(struct examination *examination) {
  const struct shell_command *command = examination->command;
  const struct shell_program *program = command->subcommand;
  struct plan plan = {.effects = json_plain_text(json_get(program->description, "effects"))};
  plan.has_function = json_get(program->description, "inspect") != NULL;
  take_common_keys(&plan, program->description);
  examination->inert = shell_is_inert(command);
  if (examination->inert) note_dry_run(examination);
  note_folder_options(examination);
  for (size_t i = 0; i < command->options.count; i++) examine_option(examination, &plan, &command->options.items[i]);
  examine_late_options(examination, &plan);
  command->findings->prints = printed_from(plan.prints);
  if (program->takes_all_others && !plan.has_function && !plan.effects.size && !plan.slots[SLOT_REST].size) {
    struct text name = shell_operand(command, command->subcommand_words - 1)->text;
    add_unknown(examination, "subcommand", name, "is a subcommand that is not described");
    return;
  }
  add_phrases(examination, plan.effects, NULL, false);
  examination->fields = command->options.count || plan.follows_links ? search_fields(&plan, command) : NULL;
  add_operands(examination, &plan);
  examination->fields = NULL;
  call_function(examination, program, program->description);
}
