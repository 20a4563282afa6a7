/* Follows the flow of control through lists, pipelines and branches. */
#include "shell/parser.h"
#include "shell/walker.h"

void merge_into_state(struct walker *walker, struct state other) {
  walker->state = state_merge(walker, walker->state, other);
}

void walk_through(struct walker *walker, const struct syntax_node *node) {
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
  struct surroundings surroundings = walker->surroundings;
  walker->surroundings.stage = walker->surroundings.stages = 1;
  struct output output = walk_for_output(walker, node);
  walker->state = state;
  walker->surroundings = surroundings;
  return output;
}

void doubt_foreign_syntax(struct walker *walker, struct text symbol) {
  if (symbol.size)
    list_doubt(walker, symbol, "means something else, or nothing, to some of the shells that may read it");
}

struct output walk_text(struct walker *walker, const struct shell_word *text) {
  shell_spend(walker->arena, SHELL_WORK_TO_PARSE_BYTE * text->text.size);
  struct parser parser = parser_open(walker->arena, text->text, walker->surroundings.dialect);
  const struct syntax_node *tree = parse_script(&parser);
  struct surroundings surroundings = walker->surroundings;
  struct state returned = walker->returned;
  walker->returned = (struct state){0};
  walker->surroundings.source = text;
  if (walker->request->examine) doubt_foreign_syntax(walker, parser.foreign);
  if (text->assumed) list_doubt(walker, text_until(text->text, 80), "is only the likely text");
  struct output output = walk_for_output(walker, tree);
  merge_into_state(walker, walker->returned); /* A `return` also ends a file that is sourced. */
  walker->returned = surroundings.in_function ? state_merge(walker, returned, walker->returned) : returned;
  if (parser.problem) list_unseen(walker, text->feeder);
  if (parser.problem || !text_known(text->text)) variables_assume_all(walker, false);
  walker->surroundings = surroundings;
  return parser.problem ? (struct output){0} : output;
}

static void walk_pipeline(struct walker *walker, const struct syntax_node *node) {
  struct state state = walker->state;
  walker->surroundings.stage = walker->surroundings.stages = 0;
  for (const struct syntax_node *stage = node->children; stage; stage = stage->next) walker->surroundings.stages++;
  for (const struct syntax_node *stage = node->children; stage; stage = stage->next) {
    walker->surroundings.stage++;
    walker->state = state;
    struct output output = walk_for_output(walker, stage);
    walker->surroundings.feeder = output.command;
    walker->surroundings.input = output.text;
  }
  /* zsh runs the last stage in the shell itself. */
  walker->state = walker->surroundings.dialect == SHELL_ZSH ? state_merge(walker, state, walker->state) : state;
}

static void walk_if(struct walker *walker, const struct syntax_node *node) {
  const struct syntax_node *child = node->children;
  struct state after = {0};
  for (; child && child->next; child = child->next->next) {
    struct state otherwise = walk(walker, child);
    walk_through(walker, child->next);
    after = state_merge(walker, after, walker->state);
    walker->state = otherwise;
  }
  if (child) walk_through(walker, child);
  merge_into_state(walker, after);
}

static void walk_expression(struct walker *walker, const struct syntax_node *node) {
  walker->script->only_commands = false;
  if (node->words) expand_whole(walker, node->words->parts);
  list_lookups(walker, (struct shell_words){0});
}

/* The first block may have stopped anywhere, even at an `exit`. */
static void walk_always(struct walker *walker, const struct syntax_node *node) {
  struct state before = walker->state;
  walk_through(walker, node->children);
  walker->state.reach = before.reach;
  variables_assume_all(walker, true);
  walk_through(walker, node->children->next);
}

bool may_revisit(struct walker *walker, size_t bytes) {
  if (bytes > walker->bytes_to_revisit) return false;
  walker->bytes_to_revisit -= bytes;
  return true;
}

/* Where several commands share an input, an earlier one may have read a part of it. */
static void share_input(struct walker *walker, const struct syntax_node *node) {
  bool holds_one = node->kind == NODE_SIMPLE || node->kind == NODE_PIPELINE || node->kind == NODE_SUBSHELL ||
                   (node->kind == NODE_SEQUENCE && (!node->children || !node->children->next));
  if (holds_one || !walker->surroundings.input || walker->surroundings.input->assumed) return;
  struct shell_word input = *walker->surroundings.input;
  input.assumed = true;
  walker->surroundings.input = keep_word(walker, input);
}

static struct state walk_kind(struct walker *walker, const struct syntax_node *node) {
  switch (node->kind) {
  case NODE_SIMPLE: return walk_simple(walker, node);
  case NODE_SEQUENCE: return walk_sequence(walker, node);
  case NODE_AND_OR: return walk_and_or(walker, node);
  case NODE_TEST: return walk_test(walker, node);
  case NODE_PIPELINE: walk_pipeline(walker, node); break;
  case NODE_SUBSHELL: walk(walker, node->children); break;
  case NODE_IF: walk_if(walker, node); break;
  case NODE_WHILE: walk_while(walker, node); break;
  case NODE_FOR: walk_for(walker, node); break;
  case NODE_CASE: walk_case(walker, node); break;
  case NODE_EXPRESSION: walk_expression(walker, node); break;
  case NODE_ALWAYS: walk_always(walker, node); break;
  case NODE_FUNCTION: walk_definition(walker, node); break;
  }
  return walker->state;
}

static struct state walk_redirected(struct walker *walker, const struct syntax_node *node) {
  bool may_not_start = node->kind != NODE_SIMPLE && node->redirects && walk_redirects(walker, node);
  struct state before = walker->state;
  share_input(walker, node);
  struct state failed = walk_kind(walker, node);
  return may_not_start ? state_merge(walker, failed, state_at_most(before, UNLIKELY)) : failed;
}

struct state walk(struct walker *walker, const struct syntax_node *node) {
  if (walker->state.reach == UNREACHED && walker->surroundings.script_file.size) return walker->state;
  if (node->kind == NODE_SUBSHELL && node->name.size) list_assignment(walker, node->name);
  struct surroundings surroundings = walker->surroundings;
  struct state before = walker->state;
  struct shell_environment_uses outer_uses = walker->environment_uses;
  bool nests = node->kind != NODE_SEQUENCE && node->kind != NODE_AND_OR && node->kind != NODE_PIPELINE;
  nests |= node->written.size > 0;
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD);
  if (nests) shell_descend(walker->arena);
  walker->surroundings.background |= node->background;
  walker->environment_uses = (struct shell_environment_uses){0};
  struct state failed = walk_redirected(walker, node), succeeded = walker->state;
  if (nests) shell_ascend(walker->arena);
  walker->environment_uses = outer_uses;
  walker->surroundings = surroundings;
  if (node->background || node->kind == NODE_SUBSHELL) return walker->state = before;
  walker->state = node->negated ? failed : succeeded;
  return node->negated ? succeeded : failed;
}
