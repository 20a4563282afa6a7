/* Expands a command's redirections, and follows what they do to its input and to the files behind its descriptors. */
#include "shell/walker.h"

#include <string.h>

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
    walker->surroundings.input = is_text ? keep_word(walker, redirect.target) : redirect.target.content;
    walker->surroundings.feeder = redirect.target.feeder;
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

void expand_redirects(struct walker *walker, const struct syntax_node *node, struct shell_command *command) {
  for (const struct syntax_redirect *syntax = node->redirects; syntax; syntax = syntax->next) {
    struct shell_redirect redirect = expand_redirect(walker, syntax);
    follow_reopening(walker, command, &redirect);
    bool is_text = text_starts_with(text_of(redirect.symbol), "<<");
    bool is_open = !redirect.reads_file && !redirect.writes_file && text_among(redirect.target.text, "/dev/null 1 2");
    command->may_not_start |= !is_text && !is_open;
    SHELL_PUSH(walker->arena, command->redirects, redirect);
  }
}
