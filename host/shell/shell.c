#include "shell/shell.h"

#include "shell/parser.h"
#include "shell/walker.h"

enum { BASE_WORK = 2 << 20, WORK_PER_BYTE = 96, BYTES_TO_REVISIT = 32 << 10, BYTES_TO_KEEP = 256 << 10 };

static size_t line_of(struct text text, const char *at) {
  size_t line = 1;
  for (const char *byte = text.data; byte && byte < at; byte++) line += *byte == '\n';
  return line;
}

static const struct shell_script *parse(struct shell_arena *arena, const struct shell_request *request,
                                        struct shell_problem *problem) {
  if (!text_known(request->text)) shell_give_up(arena, "the text holds a NUL byte");
  struct parser parser = parser_open(arena, request->text, request->dialect);
  const struct syntax_node *tree = request->examine ? parse_script_or_zsh(&parser) : parse_script(&parser);
  if (parser.problem) {
    *problem = (struct shell_problem){parser.problem, line_of(request->text, parser.problem_at)};
    return NULL;
  }
  struct shell_script *script = SHELL_NEW(arena, struct shell_script);
  *script = (struct shell_script){.source.text = request->text, .only_commands = true};
  struct walker walker = {
      .arena = arena,
      .request = request,
      .script = script,
      .surroundings = {.source = &script->source, .stage = 1, .stages = 1, .dialect = parser.dialect},
      .bytes_to_revisit = BYTES_TO_REVISIT,
      .bytes_to_keep = BYTES_TO_KEEP + request->text.size,
  };
  variables_start(&walker, request->folder, request->home, request->temporary_folder);
  doubt_foreign_syntax(&walker, parser.foreign);
  walk_script(&walker, tree);
  if (walker.opens_file && walker.reopens_descriptor) script->only_commands = false;
  script->final_folder = variable_text(&walker, TEXT("PWD"));
  return script;
}

static const struct shell_script *parse_within_limits(struct shell_arena *arena, const struct shell_request *request,
                                                      struct shell_problem *problem) {
  if (setjmp(arena->give_up) == 0) return parse(arena, request, problem);
  *problem = (struct shell_problem){arena->problem, 0};
  return NULL;
}

const struct shell_script *shell_parse(const struct shell_request *request, struct shell_problem *problem) {
  struct shell_arena arena = {
      .allocate = request->allocate,
      .context = request->context,
      .work_left = BASE_WORK + WORK_PER_BYTE * request->text.size,
  };
  return parse_within_limits(&arena, request, problem);
}

bool shell_needs_quotes(struct text word) {
  for (size_t i = 0; i < word.size; i++)
    if (!shell_is_name_byte(word.data[i]) && !shell_byte_in(word.data[i], "@%+:,./-")) return true;
  return word.size == 0 || text_among(word, OPENING_KEYWORDS " " CLOSING_KEYWORDS " in function coproc time");
}
