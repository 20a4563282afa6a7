/* Walks loops. One over a short list is walked once for each item. Any other is walked again, knowing less each time,
 * until what is known holds in every round. */
#include "shell/walker.h"

enum { MOST_UNROLLED = 16, MOST_UNROLLED_FOR_EFFECTS = 256 };

/* Returns the state in which the condition of a `while` ends the loop. */
static struct state walk_round(struct walker *walker, const struct syntax_node *loop, const struct shell_word *item) {
  struct state finished = {0};
  const struct syntax_node *body = loop->children;
  if (item && loop->variables) variable_set_word(walker, loop->variables->written, *item, false);
  if (loop->kind == NODE_WHILE) {
    finished = walk(walker, body);
    body = body->next;
  }
  walk_through(walker, body);
  merge_into_state(walker, walker->jumped);
  if (body->next) walk_through(walker, body->next);
  return finished;
}

static void walk_rounds(struct walker *walker, const struct syntax_node *loop, const struct shell_word *item) {
  size_t commands = walker->script->commands.count, functions = walker->functions.count;
  size_t file_changes = walker->file_changes;
  struct state finished = {0};
  for (bool settled = false, is_first = true; !settled; is_first = false) {
    settled = !may_revisit(walker, loop->written.size);
    if (settled) variables_forget_all(walker);
    walker->script->commands.count = commands;
    walker->functions.count = functions;
    struct state entry = walker->state;
    finished = walk_round(walker, loop, item);
    walker->state = state_merge(walker, entry, walker->state);
    bool is_same = walker->state.variables == entry.variables && walker->state.functions == entry.functions;
    /* The next round finds the files as this one has left them. */
    settled |= is_same && !(is_first && walker->file_changes != file_changes);
  }
  merge_into_state(walker, finished);
}

static struct state enter_loop(struct walker *walker) {
  struct state outer = walker->surroundings.in_loop ? walker->jumped : (struct state){0};
  walker->jumped = (struct state){0};
  walker->surroundings.in_loop = true;
  return outer;
}

/* A `break` may leave the loops around this one too. */
static void leave_loop(struct walker *walker, struct state outer) {
  merge_into_state(walker, walker->jumped);
  walker->jumped = state_merge(walker, outer, walker->jumped);
}

/* Walks the first rounds one by one, for as long as the condition is decided, as in a loop that shifts its way through
 * a script's arguments. Returns whether that was all of them. */
static bool walk_decided_rounds(struct walker *walker, const struct syntax_node *loop) {
  const struct syntax_node *condition = loop->children, *body = condition->next;
  for (int round = 0; round < MOST_UNROLLED && !body->next; round++) {
    struct state entry = walker->state;
    size_t commands = walker->script->commands.count;
    struct state finished = walk(walker, condition);
    if (walker->state.reach == UNREACHED) {
      walker->state = finished;
      return true;
    }
    if (finished.reach != UNREACHED || !may_revisit(walker, loop->written.size)) {
      walker->state = entry;
      walker->script->commands.count = commands;
      break;
    }
    walk_through(walker, body);
    merge_into_state(walker, walker->jumped);
  }
  return false;
}

/* Walking a condition that holds other commands twice could take exponential time. */
static bool is_lone_test(const struct syntax_node *condition) {
  const struct syntax_node *test = condition->children;
  if (!test || test->next || (test->kind != NODE_TEST && !text_starts_with(test->written, "[ "))) return false;
  return !text_has_any(test->written, "(`");
}

void walk_while(struct walker *walker, const struct syntax_node *loop) {
  struct state outer = enter_loop(walker);
  bool may_be_decided = walker->surroundings.script_file.size && is_lone_test(loop->children);
  if (!may_be_decided || !walk_decided_rounds(walker, loop)) walk_rounds(walker, loop, NULL);
  leave_loop(walker, outer);
}

/* What the variable holds in the rounds that one word of the list gives. */
static struct shell_word item_of(struct walker *walker, struct shell_word word) {
  if (word.glob && !word.matched_in.size) word.matched_in = variable_text(walker, TEXT("PWD"));
  if (word.splits && !text_equal(word.text, SHELL_UNKNOWN)) word.assumed = true;
  if (word.splits) word.shape = word.shape & SHAPE_NUMBER ? word.shape | SHAPE_ONE_FIELD : 0;
  word.splits = false;
  return word;
}

/* A value that stands for each of the items. */
static struct shell_word any_item_of(struct walker *walker, struct shell_words items) {
  struct shell_word any = {.text = SHELL_UNKNOWN, .shape = SHAPE_COUNT};
  for (size_t i = 0; i < items.count; i++) {
    struct shell_word item = item_of(walker, items.items[i]);
    any.shape &= word_shape(&item);
  }
  return any;
}

static size_t count_variables(const struct syntax_node *loop) {
  size_t count = 0;
  for (const struct syntax_word *variable = loop->variables; variable; variable = variable->next) count++;
  return count;
}

static bool may_unroll(struct walker *walker, const struct syntax_node *loop, struct shell_words items) {
  if (!items.count || items.count > (walker->request->examine ? MOST_UNROLLED_FOR_EFFECTS : MOST_UNROLLED))
    return false;
  size_t step = count_variables(loop);
  for (size_t i = 0; step > 1 && i < items.count; i++)
    if (items.count % step || items.items[i].glob || items.items[i].splits) return false;
  size_t body_size = loop->written.size;
  for (const struct syntax_word *word = loop->words; word; word = word->next) body_size -= word->written.size + 1;
  return may_revisit(walker, items.count * body_size);
}

static void forget_variables(struct walker *walker, const struct syntax_node *loop) {
  for (const struct syntax_word *variable = loop->variables; variable; variable = variable->next)
    variable_forget(walker, variable->written);
}

static void unroll(struct walker *walker, const struct syntax_node *loop, struct shell_words items) {
  for (const struct shell_word *next = items.items; next < items.items + items.count;) {
    bool may_be_many = next->glob || next->assumed || !text_known(next->text) || loop->selects;
    struct shell_word item = item_of(walker, *next++);
    item.assumed |= loop->selects; /* A wrong choice leaves the variable of a `select` empty. */
    for (const struct syntax_word *variable = loop->variables; variable; variable = variable->next)
      if (variable != loop->variables) variable_set_word(walker, variable->written, *next++, false);
    if (may_be_many)
      walk_rounds(walker, loop, &item);
    else
      walk_round(walker, loop, &item);
    forget_variables(walker, loop);
  }
}

void walk_for(struct walker *walker, const struct syntax_node *loop) {
  static const struct syntax_part all_arguments = {PART_PARAMETER, SHELL_DOUBLE_QUOTED, .text = {"@", 1}};
  const struct syntax_word arguments = {.parts = (struct syntax_part *)&all_arguments};
  struct shell_words items = {0};
  walker->script->only_commands = false;
  expand_words(walker, loop->takes_arguments ? &arguments : loop->words, &items);
  for (const struct syntax_word *variable = loop->variables; variable; variable = variable->next) {
    list_assignment(walker, variable->written);
    variable_note_copies(walker, variable->written, walker->environment_uses);
  }
  list_lookups(walker, globs_among(walker, items));
  struct state outer = enter_loop(walker);
  struct shell_word any = any_item_of(walker, items);
  if (may_unroll(walker, loop, items))
    unroll(walker, loop, items);
  else
    walk_rounds(walker, loop, items.count && !loop->selects && count_variables(loop) == 1 ? &any : NULL);
  leave_loop(walker, outer);
  forget_variables(walker, loop);
}
