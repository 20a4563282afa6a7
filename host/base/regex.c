#include "base/regex.h"

#include "base/memory.h"

/* Compiling to machine code costs about as much as interpreting over this many bytes. */
enum { JIT_THRESHOLD = 4096, WORK_PER_CALL = 16 };
enum { JIT_STACK_START = 32 * 1024, BACKTRACKING_MEGABYTES = 64 };

static void explain(struct buffer *problem, int error) {
  PCRE2_UCHAR cause[128];
  pcre2_get_error_message(error, cause, sizeof cause);
  buffer_add_string(problem, (const char *)cause);
}

bool regex_compile(struct regex *regex, struct text pattern, uint32_t options, struct buffer *problem) {
  int error;
  PCRE2_SIZE offset;
  options |= PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
  *regex =
      (struct regex){pcre2_compile((PCRE2_SPTR)pattern.data, pattern.size, options, &error, &offset, NULL), NULL, 0};
  if (!regex->code) {
    explain(problem, error);
    buffer_format(problem, " at offset %zu", offset);
    return false;
  }
  regex->match = pcre2_match_data_create_from_pattern(regex->code, NULL);
  if (!regex->match) memory_exhausted();
  return true;
}

static pcre2_jit_stack *jit_stack(void *unused) {
  (void)unused;
  static pcre2_jit_stack *stack;
  if (!stack) stack = pcre2_jit_stack_create(JIT_STACK_START, BACKTRACKING_MEGABYTES * MEGABYTE, NULL);
  return stack;
}

static pcre2_match_context *match_limits(void) {
  static pcre2_match_context *context;
  if (context) return context;
  context = pcre2_match_context_create(NULL);
  if (!context) memory_exhausted();
  pcre2_set_heap_limit(context, BACKTRACKING_MEGABYTES * 1024);
  pcre2_jit_stack_assign(context, jit_stack, NULL);
  return context;
}

static void compile_when_worth_it(struct regex *regex, size_t subject_size) {
  if (regex->work == SIZE_MAX) return;
  regex->work += subject_size + WORK_PER_CALL;
  if (regex->work < JIT_THRESHOLD) return;
  regex->work = SIZE_MAX;
  pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
}

enum regex_result regex_find(struct regex *regex, struct text subject, size_t start, uint32_t options,
                             struct buffer *problem) {
  compile_when_worth_it(regex, subject.size - start);
  int status =
      pcre2_match(regex->code, (PCRE2_SPTR)subject.data, subject.size, start, options, regex->match, match_limits());
  if (status >= 0) return REGEX_MATCH;
  if (status == PCRE2_ERROR_NOMATCH) return REGEX_NO_MATCH;
  explain(problem, status);
  return REGEX_FAILED;
}

enum regex_result regex_test(struct text pattern, struct text subject, struct buffer *problem) {
  struct regex regex;
  if (!regex_compile(&regex, pattern, 0, problem)) return REGEX_FAILED;
  enum regex_result result = regex_find(&regex, subject, 0, 0, problem);
  regex_free(&regex);
  return result;
}

uint32_t regex_group_count(const struct regex *regex) { return pcre2_get_ovector_count(regex->match) - 1; }

struct text regex_group(const struct regex *regex, struct text subject, uint32_t group) {
  const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(regex->match) + (size_t)2 * group;
  if (bounds[0] == PCRE2_UNSET) return (struct text){NULL, 0};
  return (struct text){subject.data + bounds[0], bounds[1] > bounds[0] ? bounds[1] - bounds[0] : 0};
}

size_t regex_size(const struct regex *regex) {
  size_t size = 0;
  if (regex->code) pcre2_pattern_info(regex->code, PCRE2_INFO_SIZE, &size);
  return size;
}

void regex_free(struct regex *regex) {
  pcre2_match_data_free(regex->match);
  pcre2_code_free(regex->code);
  *regex = (struct regex){0};
}
