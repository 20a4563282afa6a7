/* Walks a function's body at each call. A call is sure to reach it only where the state says that its definition is in
 * force, which is not so after a definition in a subshell, in a branch or in another shell. */
#include "shell/walker.h"

#include <string.h>

enum { MOST_FUNCTIONS = 64, MOST_TRAPS_SEARCHED = 16 };

/* The shell calls these by itself. */
static bool is_hook(struct text name) {
  return text_among(name, "command_not_found_handle command_not_found_handler chpwd zshexit") ||
         text_starts_with(name, "TRAP");
}

static void walk_body(struct walker *walker, const struct syntax_node *body) {
  struct state returned = walker->returned;
  uint64_t locals = walker->locals;
  walker->returned = (struct state){0};
  walker->locals = 0;
  walker->surroundings.in_function = true;
  walk_through(walker, body);
  merge_into_state(walker, walker->returned);
  variables_forget_bits(walker, walker->locals);
  walker->returned = returned;
  walker->locals = locals;
}

static void walk_call(struct walker *walker, const struct syntax_node *body, struct shell_words arguments) {
  const struct shell_value *outer_arguments = variable_get(walker, TEXT("@"));
  variable_set(walker, TEXT("@"), arguments, false);
  if (walker->surroundings.dialect == SHELL_ZSH) variable_forget(walker, TEXT("0"));
  walk_body(walker, body);
  if (outer_arguments)
    variable_set(walker, TEXT("@"), outer_arguments->words, false);
  else
    variable_forget(walker, TEXT("@"));
}

/* For a function that is not called here, or not in a way that could be followed. */
static void walk_uncalled(struct walker *walker, const struct function *function) {
  struct surroundings surroundings = walker->surroundings;
  struct state state = walker->state;
  walker->surroundings = function->surroundings;
  walker->state = function->state;
  walker->state.functions |= state.functions;
  variable_forget(walker, TEXT("@"));
  if (function->called_unwalked) variables_forget_all(walker);
  walk_body(walker, function->body);
  walker->surroundings = surroundings;
  walker->state = state;
}

/* The bits of the definitions of `name`. */
static uint64_t definitions_of(const struct walker *walker, struct text name) {
  uint64_t bits = 0;
  for (size_t i = 0; i < walker->functions.count; i++)
    if (text_equal(walker->functions.items[i]->name, name)) bits |= UINT64_C(1) << i;
  return bits;
}

void function_forget(struct walker *walker, struct text name) {
  walker->state.functions &= ~definitions_of(walker, name);
}

/* The text of a trap is walked where it is set, before a later function can shadow a command in it. */
static bool may_be_named_in_trap(struct walker *walker, struct text name) {
  if (walker->traps.count > MOST_TRAPS_SEARCHED) return true;
  for (size_t i = 0; i < walker->traps.count; i++) {
    struct text trap = walker->traps.items[i].text;
    shell_spend(walker->arena, trap.size);
    if (text_includes(trap, name)) return true;
  }
  return false;
}

static void define(struct walker *walker, struct text name, const struct syntax_node *body) {
  struct function *function = SHELL_NEW(walker->arena, struct function);
  bool has_room = walker->functions.count < MOST_FUNCTIONS;
  function_forget(walker, name);
  if (has_room) walker->state.functions |= UINT64_C(1) << walker->functions.count;
  *function = (struct function){name, body, walker->surroundings, walker->state};
  bool is_plain = !text_has_any(name, "'\"\\$`{*?");
  if (!has_room || !is_plain || walker->surroundings.in_loop || is_hook(name)) {
    list_doubt(walker, name, "is a function whose calls luahook cannot follow");
    function->called_unwalked = true;
  }
  if (may_be_named_in_trap(walker, name)) function->called_unwalked = true;
  if (has_room)
    SHELL_PUSH(walker->arena, walker->functions, function);
  else
    walk_uncalled(walker, function);
}

void walk_definition(struct walker *walker, const struct syntax_node *definition) {
  walker->script->only_commands = false;
  for (const struct syntax_word *name = definition->variables; name; name = name->next)
    define(walker, name->written, definition->children);
  if (definition->variables) return;
  struct shell_words arguments = {0};
  expand_words(walker, definition->words, &arguments);
  variable_note_copies(walker, TEXT("@"), walker->environment_uses);
  list_lookups(walker, globs_among(walker, arguments));
  walk_call(walker, definition->children, arguments);
}

/* The definition that is in force, or else the latest. The others may then be called too. */
static struct function *find_function(struct walker *walker, struct shell_command *call) {
  uint64_t definitions = definitions_of(walker, call->words.items[0].text);
  call->calls_function = (definitions & walker->state.functions) != 0;
  if (call->calls_function) definitions &= walker->state.functions;
  struct function *latest = NULL;
  for (size_t i = 0; i < walker->functions.count; i++) {
    if (!(definitions >> i & 1)) continue;
    if (latest) latest->called_unwalked = true;
    latest = walker->functions.items[i];
  }
  return latest;
}

bool walk_function(struct walker *walker, struct shell_command *call) {
  struct function *function = find_function(walker, call);
  if (!function) return false;
  if (!call->calls_function) list_doubt(walker, function->name, "may or may not be a function here");
  call->recursive = function->running;
  variable_note_copies(walker, TEXT("@"), call->environment_uses);
  if (function->running || (function->called && !may_revisit(walker, function->body->written.size))) {
    function->called_unwalked = true;
    variables_forget_all(walker);
    return true;
  }
  walker->surroundings.source = function->surroundings.source;
  walker->surroundings.script_file = function->surroundings.script_file;
  walker->surroundings.script_name = function->surroundings.script_name;
  function->called = function->running = true;
  walk_call(walker, function->body, (struct shell_words){call->words.items + 1, call->words.count - 1});
  function->running = false;
  return true;
}

void walk_script(struct walker *walker, const struct syntax_node *tree) {
  walk(walker, tree);
  for (bool more = true; more;) {
    more = false;
    for (size_t i = 0; i < walker->functions.count; i++) {
      struct function *function = walker->functions.items[i];
      if (function->finished || (function->called && !function->called_unwalked)) continue;
      if (function->surroundings.script_file.size && !function->called_unwalked) continue; /* A script offers many. */
      more = function->called = function->running = true;
      function->finished = function->called_unwalked;
      walk_uncalled(walker, function);
      function->running = false;
    }
  }
}
