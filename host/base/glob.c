#include "base/glob.h"

#include "base/buffer.h"

#include <string.h>

enum { LONGEST_GLOB = 4096, MOST_ALTERNATIVES = 1024 };

/* The place of the first of `wanted` from `at` on that is neither quoted nor inside braces, or the glob's size. */
static size_t find_outside_braces(struct text glob, size_t at, const char *wanted) {
  for (int depth = 0; at < glob.size; at++) {
    char byte = glob.data[at];
    if (depth == 0 && byte && strchr(wanted, byte)) return at;
    if (byte == '\\') at++;
    if (byte == '{') depth++;
    if (byte == '}' && depth) depth--;
  }
  return glob.size;
}

bool glob_expand(struct text glob, bool (*visit)(struct text glob, void *context), void *context) {
  size_t open = find_outside_braces(glob, 0, "{"), close = find_outside_braces(glob, open + 1, "}");
  if (close == glob.size) return visit(glob, context);
  struct buffer alternative = {0};
  bool done = false;
  for (size_t start = open + 1, end; start <= close && !done; start = end + 1) {
    end = find_outside_braces(glob, start, ",}");
    buffer_resize(&alternative, 0);
    buffer_add(&alternative, (struct text){glob.data, open});
    buffer_add(&alternative, (struct text){glob.data + start, end - start});
    buffer_add(&alternative, text_after(glob, close + 1));
    done = glob_expand(buffer_text(&alternative), visit, context);
  }
  buffer_free(&alternative);
  return done;
}

static bool one_too_many(struct text glob, void *count) {
  (void)glob;
  return ++*(size_t *)count > MOST_ALTERNATIVES;
}

const char *glob_problem(struct text glob) {
  if (!glob.size) return "is empty";
  if (glob.size > LONGEST_GLOB) return "is longer than 4,096 bytes";
  if (memchr(glob.data, '\0', glob.size)) return "holds a NUL byte";
  size_t count = 0;
  return glob_expand(glob, one_too_many, &count) ? "stands for more than 1,024 alternatives" : NULL;
}

/* On a mismatch only the latest `**` takes one more name, which is enough and keeps the time polynomial. */
static bool names_match(struct text glob, void *whole_path) {
  struct text path = *(struct text *)whole_path, retry_glob = {0}, retry_path = {0}, pattern, name;
  bool takes_all_below = glob.size && glob.data[glob.size - 1] == '/', can_retry = false;
  for (;;) {
    if (!text_split(&glob, '/', &pattern)) {
      if (!path.size || takes_all_below) return true;
    } else if (text_is(pattern, "**")) {
      can_retry = true, retry_glob = glob, retry_path = path;
      continue;
    } else if (text_is(pattern, ".") || (text_split(&path, '/', &name) && glob_match_name(pattern, name))) {
      continue;
    }
    if (!can_retry || !text_split(&retry_path, '/', &name)) return false;
    glob = retry_glob, path = retry_path;
  }
}

bool glob_match(struct text glob, struct text path) { return glob_expand(glob, names_match, &path); }
