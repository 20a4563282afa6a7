/* A libFuzzer target for the parser of Bash and zsh. */
#include "shell/shell.h"
#include "shell/match.h"
#include "shell/span.h"

#include <stdlib.h>

struct block {
  struct block *next;
};

static void *allocate(void *context, size_t size) {
  struct block **blocks = context, *block = malloc(sizeof *block + size);
  if (!block) return NULL;
  block->next = *blocks;
  *blocks = block;
  return block + 1;
}

static void check_span(const struct shell_script *script, const struct shell_word *source, struct text written) {
  struct text located = written;
  if (!shell_locate(script, source, &located, NULL, NULL)) return;
  if (!shell_is_slice(located, script->source.text) || !text_equal(located, written)) abort();
}

static void check_command(const struct shell_script *script, const struct shell_command *command) {
  check_span(script, command->source, command->written);
  for (size_t i = 0; i < command->words.count; i++)
    check_span(script, command->words.items[i].source, command->words.items[i].written);
  if (command->parent && command->parent->index >= command->index) abort();
  if (command->feeder && command->feeder->index >= command->index) abort();
  shell_match(command, TEXT("git commit -m x"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct block *blocks = NULL;
  struct shell_request request = {
      {(const char *)data, size}, TEXT("/app"), TEXT("/home"), TEXT(""), TEXT("/app"), allocate, &blocks,
      shell_built_in_program};
  request.dialect = size % 2 ? SHELL_ZSH : SHELL_BASH;
  struct shell_problem problem = {0};
  const struct shell_script *script = shell_parse(&request, &problem);
  if (!script && !problem.reason) abort();
  for (size_t i = 0; script && i < script->commands.count; i++) check_command(script, script->commands.items[i]);
  for (struct block *next; blocks; blocks = next) {
    next = blocks->next;
    free(blocks);
  }
  return 0;
}
