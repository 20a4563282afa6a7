/* Walks `case` and [[ ]], and decides them and `test` where their words are certain. A branch that cannot be taken is
 * then unreached. */
#include "base/glob.h"
#include "shell/walker.h"

static const char FILE_TESTS[] = "-a -b -c -d -e -f -g -h -k -p -r -s -u -w -x -G -L -N -O -S";
static const char NUMBER_TESTS[] = "-eq -ne -lt -le -gt -ge";

static enum verdict verdict_of(bool holds) { return holds ? HOLDS : FAILS; }

static enum verdict opposite(enum verdict verdict) {
  return verdict == UNDECIDED ? UNDECIDED : verdict_of(verdict == FAILS);
}

enum verdict match_pattern(struct walker *walker, struct text subject, const struct shell_word *pattern) {
  /* What these match depends on the locale, or on options of the shell. */
  if (!word_is_certain(pattern) || text_has_any(pattern->text, "?[(\\")) return UNDECIDED;
  shell_spend(walker->arena, 1 + (subject.size + 1) * pattern->text.size / 4);
  if (!text_has_any(pattern->text, "*")) return verdict_of(text_equal(subject, pattern->text));
  return verdict_of(glob_match_name(pattern->text, subject));
}

static enum verdict compare_numbers(struct text left_text, struct text test, struct text right_text) {
  long left = text_number(left_text), right = text_number(right_text);
  bool may_be_octal = (left && left_text.data[0] == '0') || (right && right_text.data[0] == '0');
  if (left < 0 || right < 0 || may_be_octal) return UNDECIDED;
  if (left == right) return verdict_of(text_among(test, "-eq -le -ge"));
  return verdict_of(text_among(test, left < right ? "-ne -lt -le" : "-ne -gt -ge"));
}

/* One test, in which `=` compares plain text. */
static enum verdict decide(struct shell_words words) {
  for (size_t i = 0; i < words.count; i++)
    if (i > 2 || !word_is_certain(&words.items[i])) return UNDECIDED;
  if (words.count == 2 && text_among(words.items[0].text, "-z -n"))
    return verdict_of(text_is(words.items[0].text, "-n") == (words.items[1].text.size > 0));
  if (words.count != 3) return UNDECIDED;
  struct text left = words.items[0].text, test = words.items[1].text, right = words.items[2].text;
  if (left.size && right.size && text_among(test, NUMBER_TESTS)) return compare_numbers(left, test, right);
  if (text_among(test, "= == !=")) return verdict_of(text_equal(left, right) != text_is(test, "!="));
  return UNDECIDED;
}

enum verdict decide_test_command(const struct shell_command *command) {
  struct shell_words words = {command->words.items + 1, command->words.count - 1};
  if (text_is(command->program, "[") && (!words.count || !text_is(words.items[--words.count].text, "]")))
    return UNDECIDED;
  /* Only Bash knows `==` here. */
  if (words.count == 3 && command->dialect != SHELL_BASH && text_is(words.items[1].text, "==")) return UNDECIDED;
  return decide(words);
}

struct state follow_verdict(struct walker *walker, enum verdict verdict) {
  struct state failed = state_at_most(walker->state, verdict == HOLDS ? UNREACHED : REACHED);
  walker->state = state_at_most(walker->state, verdict == FAILS ? UNREACHED : REACHED);
  return failed;
}

static bool is_written_as(const struct syntax_word *word, const char *names) {
  return word && text_among(word->written, names);
}

static struct shell_word expand_test_word(struct walker *walker, const struct syntax_word *previous,
                                          const struct syntax_word *word) {
  if (is_written_as(previous, "= == !=")) return expand_pattern(walker, word->parts);
  if (is_written_as(previous, NUMBER_TESTS) || is_written_as(word->next, NUMBER_TESTS)) {
    struct shell_word number = expand_arithmetic(walker, word->parts);
    follow_arithmetic(walker, &number);
    return number;
  }
  struct shell_word expanded = expand_whole(walker, word->parts);
  bool is_name = word_is_certain(&expanded) && shell_leading_name(expanded.text).size == expanded.text.size;
  if (is_written_as(previous, "-v -R -t") && !is_name && !(word_shape(&expanded) & SHAPE_NUMBER))
    list_doubt(walker, word->written, "may run a command in a subscript");
  return expanded;
}

static enum verdict decide_expression(struct walker *walker, const struct syntax_node *node, struct shell_words words) {
  if (node->has_operators || words.count < 2 || walker->surroundings.dialect == SHELL_POSIX) return UNDECIDED;
  if (words.count != 3 || !is_written_as(node->words->next, "= == !=")) return decide(words);
  if (!word_is_certain(words.items)) return UNDECIDED;
  enum verdict verdict = match_pattern(walker, words.items[0].text, &words.items[2]);
  return text_is(words.items[1].text, "!=") ? opposite(verdict) : verdict;
}

struct state walk_test(struct walker *walker, const struct syntax_node *node) {
  struct shell_words words = {0}, files = {0};
  struct state before = walker->state;
  walker->script->only_commands = false;
  for (const struct syntax_word *word = node->words, *previous = NULL; word; previous = word, word = word->next) {
    struct shell_word expanded = expand_test_word(walker, previous, word);
    expanded.written = word->written;
    SHELL_PUSH(walker->arena, words, expanded);
    if (is_written_as(previous, FILE_TESTS) || is_written_as(previous, "-nt -ot -ef") ||
        is_written_as(word->next, "-nt -ot -ef"))
      SHELL_PUSH(walker->arena, files, expanded);
    if (is_written_as(word, "=~")) variable_note_copies(walker, TEXT("BASH_REMATCH"), walker->environment_uses);
  }
  list_lookups(walker, files);
  merge_into_state(walker, before); /* It may stop before its last word. */
  return follow_verdict(walker, decide_expression(walker, node, words));
}

static enum verdict match_arm(struct walker *walker, const struct shell_word *subject, const struct syntax_node *arm) {
  enum verdict verdict = FAILS;
  struct state before = walker->state;
  for (const struct syntax_word *word = arm->words; word; word = word->next) {
    struct shell_word pattern = expand_pattern(walker, word->parts);
    enum verdict match = word_is_certain(subject) ? match_pattern(walker, subject->text, &pattern) : UNDECIDED;
    if (text_is(word->written, "*")) match = HOLDS;
    if (verdict != HOLDS && match != FAILS) verdict = match;
  }
  list_lookups(walker, (struct shell_words){0});
  merge_into_state(walker, before);
  return verdict;
}

void walk_case(struct walker *walker, const struct syntax_node *node) {
  walker->script->only_commands = false;
  struct shell_word subject = expand_whole(walker, node->words->parts);
  list_lookups(walker, (struct shell_words){0});
  struct state after = {0}, fallen = {0};
  for (const struct syntax_node *arm = node->children; arm; arm = arm->next) {
    struct state unmatched = follow_verdict(walker, match_arm(walker, &subject, arm));
    merge_into_state(walker, fallen);
    walk_through(walker, arm);
    after = state_merge(walker, after, walker->state);
    fallen = arm->falls_through ? walker->state : (struct state){0};
    walker->state = state_merge(walker, unmatched, fallen);
  }
  merge_into_state(walker, after);
}
