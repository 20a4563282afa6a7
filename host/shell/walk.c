/* Follows the flow of control through lists, branches, loops and functions. */
#include "shell/parser.h"
#include "shell/walker.h"

enum { MOST_UNROLLED = 16, MOST_FUNCTIONS = 64 };

static void merge_into_state(struct walker *walker, struct state other) {
  walker->state = state_merge(walker, walker->state, other);
}

/* Walks a node whose success or failure decides nothing. */
static void walk_through(struct walker *walker, const struct syntax_node *node) {
  merge_into_state(walker, walk(walker, node));
}

static struct state walk_sequence(struct walker *walker, const struct syntax_node *node) {
  struct state failed = walker->state;
  for (const struct syntax_node *child = node->children; child; child = child->next) {
    merge_into_state(walker, failed);
    failed = walk(walker, child);
  }
  return failed;
}

static struct state walk_and_or(struct walker *walker, const struct syntax_node *node) {
  struct state failed = walk(walker, node->children);
  for (const struct syntax_node *child = node->children->next; child; child = child->next) {
    if (!child->after_or) {
      failed = state_merge(walker, failed, walk(walker, child));
      continue;
    }
    struct state succeeded = walker->state;
    walker->state = failed;
    failed = walk(walker, child);
    merge_into_state(walker, succeeded);
  }
  return failed;
}

static struct output walk_for_output(struct walker *walker, const struct syntax_node *node) {
  size_t first = walker->script->commands.count;
  walk_through(walker, node);
  if (walker->script->commands.count == first) return (struct output){0};
  return (struct output){walker->script->commands.items[walker->script->commands.count - 1],
                         known_output(walker, node, first)};
}

struct output walk_subshell(struct walker *walker, const struct syntax_node *node) {
  struct state state = walker->state;
  struct place place = walker->place;
  walker->place.stage = walker->place.stages = 1;
  struct output output = walk_for_output(walker, node);
  walker->state = state;
  walker->place = place;
  return output;
}

struct output walk_text(struct walker *walker, const struct shell_word *text) {
  shell_spend(walker->arena, SHELL_WORK_TO_PARSE_BYTE * text->text.size);
  struct parser parser = parser_open(walker->arena, text->text);
  const struct syntax_node *tree = parse_script(&parser);
  struct place place = walker->place;
  walker->place.source = text;
  struct output output = walk_for_output(walker, tree);
  if (parser.problem) list_unseen(walker, text->feeder);
  walker->place = place;
  return parser.problem ? (struct output){0} : output;
}

static void walk_pipeline(struct walker *walker, const struct syntax_node *node) {
  struct state state = walker->state;
  walker->place.stage = walker->place.stages = 0;
  for (const struct syntax_node *stage = node->children; stage; stage = stage->next) walker->place.stages++;
  for (const struct syntax_node *stage = node->children; stage; stage = stage->next) {
    walker->place.stage++;
    struct output output = walk_for_output(walker, stage);
    walker->place.feeder = output.command;
    walker->place.input = output.text;
    walker->state = state;
  }
}

static void walk_if(struct walker *walker, const struct syntax_node *node) {
  const struct syntax_node *child = node->children;
  struct state after = {0};
  for (; child && child->next; child = child->next->next) {
    struct state otherwise = walk(walker, child);
    walk_through(walker, child->next);
    after = after.variables ? state_merge(walker, after, walker->state) : walker->state;
    walker->state = otherwise;
  }
  if (child) walk_through(walker, child);
  if (after.variables) merge_into_state(walker, after);
}

static void expand_each(struct walker *walker, const struct syntax_word *words) {
  walker->script->only_commands = false;
  for (; words; words = words->next) expand_whole(walker, words->parts);
}

/* An arm may be reached from the top, or by falling through from those before it. */
static void walk_case(struct walker *walker, const struct syntax_node *node) {
  expand_each(walker, node->words);
  for (const struct syntax_node *arm = node->children; arm; arm = arm->next) {
    struct state before = walker->state;
    walk_through(walker, arm);
    merge_into_state(walker, before);
  }
}

static bool may_revisit(struct walker *walker, size_t bytes) {
  if (bytes > walker->bytes_to_revisit) return false;
  walker->bytes_to_revisit -= bytes;
  return true;
}

static void walk_round(struct walker *walker, const struct syntax_node *loop, const struct shell_word *item) {
  if (item) variable_set_word(walker, loop->name, *item, false);
  if (loop->kind == NODE_FOR) {
    walk_through(walker, loop->children);
    return;
  }
  struct state finished = walk(walker, loop->children);
  walk_through(walker, loop->children->next);
  if (!finished.unlikely) merge_into_state(walker, finished);
}

/* What a round changes is unknown in the next one. So the loop is walked again, knowing less, until nothing changes. */
static void walk_rounds(struct walker *walker, const struct syntax_node *loop, const struct shell_word *item) {
  size_t commands = walker->script->commands.count, functions = walker->functions.count;
  for (bool settled = false; !settled;) {
    settled = !may_revisit(walker, loop->written.size);
    if (settled) variables_forget_all(walker);
    walker->script->commands.count = commands;
    walker->functions.count = functions;
    struct state entry = walker->state;
    walk_round(walker, loop, item);
    if (walker->state.unlikely && !entry.unlikely) walker->state = entry;
    walker->state.unlikely = entry.unlikely;
    walker->state = state_merge(walker, entry, walker->state);
    settled |= walker->state.variables == entry.variables;
  }
}

static void walk_for(struct walker *walker, const struct syntax_node *loop) {
  struct shell_words items = {0};
  walker->script->only_commands = false;
  expand_words(walker, loop->words, &items);
  variable_forget(walker, loop->name);
  if (!items.count || items.count > MOST_UNROLLED || !may_revisit(walker, items.count * loop->written.size)) {
    walk_rounds(walker, loop, NULL);
    return;
  }
  for (const struct shell_word *item = items.items; item < items.items + items.count; item++) {
    (item->computed ? walk_rounds : walk_round)(walker, loop, item);
    variable_forget(walker, loop->name);
  }
}

/* For a function that is not called here, or not in a way that could be followed. */
static void walk_uncalled(struct walker *walker, const struct function *function) {
  struct place place = walker->place;
  struct state state = walker->state;
  walker->place = function->place;
  walker->state = function->state;
  variable_forget(walker, TEXT("@"));
  if (function->called_unwalked) variables_forget_all(walker);
  walk(walker, function->definition->children);
  walker->place = place;
  walker->state = state;
}

static void define_function(struct walker *walker, const struct syntax_node *definition) {
  struct function *function = SHELL_NEW(walker->arena, struct function);
  *function = (struct function){.definition = definition, .place = walker->place, .state = walker->state};
  walker->script->only_commands = false;
  function->called_unwalked = walker->functions.count == MOST_FUNCTIONS;
  if (function->called_unwalked)
    walk_uncalled(walker, function);
  else
    SHELL_PUSH(walker->arena, walker->functions, function);
}

static struct function *find_function(const struct walker *walker, struct text name) {
  for (size_t i = walker->functions.count; i-- > 0;)
    if (text_equal(walker->functions.items[i]->definition->name, name)) return walker->functions.items[i];
  return NULL;
}

bool walk_function(struct walker *walker, struct shell_command *call) {
  struct function *function = find_function(walker, call->words.items[0].text);
  if (!function) return false;
  call->recursive = function->running;
  if (function->running || !may_revisit(walker, function->definition->children->written.size)) {
    function->called_unwalked = true;
    variables_forget_all(walker);
    return true;
  }
  variable_set(walker, TEXT("@"), (struct shell_words){call->words.items + 1, call->words.count - 1}, false);
  walker->place.source = function->place.source;
  walker->place.script_file = function->place.script_file;
  function->called = function->running = true;
  walk_through(walker, function->definition->children);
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
      if (function->place.script_file.size && !function->called_unwalked) continue; /* A script offers many. */
      more = function->called = function->running = true;
      function->finished = function->called_unwalked;
      walk_uncalled(walker, function);
      function->running = false;
    }
  }
}

static struct state walk_kind(struct walker *walker, const struct syntax_node *node) {
  if (node->kind != NODE_SIMPLE && node->redirects) walk_redirects(walker, node);
  switch (node->kind) {
  case NODE_SIMPLE: return walk_simple(walker, node);
  case NODE_SEQUENCE: return walk_sequence(walker, node);
  case NODE_AND_OR: return walk_and_or(walker, node);
  case NODE_PIPELINE: walk_pipeline(walker, node); break;
  case NODE_SUBSHELL:
    if (node->name.size) walker->script->only_commands = false; /* A coprocess assigns to a variable. */
    walk(walker, node->children);
    break;
  case NODE_IF: walk_if(walker, node); break;
  case NODE_WHILE: walk_rounds(walker, node, NULL); break;
  case NODE_FOR: walk_for(walker, node); break;
  case NODE_CASE: walk_case(walker, node); break;
  case NODE_EXPRESSION: expand_each(walker, node->words); break;
  case NODE_FUNCTION: define_function(walker, node); break;
  }
  return walker->state;
}

struct state walk(struct walker *walker, const struct syntax_node *node) {
  struct place place = walker->place;
  struct state before = walker->state;
  bool nests = node->kind != NODE_SEQUENCE && node->kind != NODE_AND_OR && node->kind != NODE_PIPELINE;
  nests |= node->written.size > 0;
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD);
  if (nests) shell_descend(walker->arena);
  walker->place.background |= node->background;
  struct state failed = walk_kind(walker, node), succeeded = walker->state;
  if (nests) shell_ascend(walker->arena);
  walker->place = place;
  if (node->background || node->kind == NODE_SUBSHELL) return walker->state = before;
  walker->state = node->negated ? failed : succeeded;
  return node->negated ? succeeded : failed;
}
