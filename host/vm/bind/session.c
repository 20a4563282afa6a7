/* luahook.native.session: the two files that the client keeps for a session, its transcript and its env file. */
#include "base/memory.h"
#include "base/regex.h"
#include "os/file.h"
#include "os/path.h"
#include "os/stream.h"
#include "vm/bind/modules.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <stdlib.h>

enum { LARGEST_ENV_MEGABYTES = 16, ENV_FILE_MODE = 0600 };

static int session_transcript_path(lua_State *L) {
  const struct json *path = json_get(vm_of(L)->call->event, "transcript_path");
  if (json_type(path) != JSON_STRING) return stack_failure(L, "transcript", "the event names none");
  decode_push_scalar(L, path);
  return 1;
}

/* Copies the lines that do not match, each with its line break. */
static void add_current_lines(struct buffer *out, struct text lines, struct regex *outdated) {
  struct buffer ignored = {0};
  for (struct text line; text_split(&lines, '\n', &line);) {
    if (regex_find(outdated, line, 0, 0, &ignored) == REGEX_MATCH) continue;
    buffer_add(out, line);
    buffer_add_byte(out, '\n');
  }
  buffer_free(&ignored);
}

/* It appends where that is enough, as replacing the file could lose a line that another program adds meanwhile. */
static const char *put_line(const char *path, int locked, struct text line, struct regex *outdated) {
  struct buffer before = {0}, after = {0};
  const char *problem = file_read(path, LARGEST_ENV_MEGABYTES * MEGABYTE, &before);
  add_current_lines(&after, buffer_text(&before), outdated);
  buffer_add(&after, line);
  buffer_add_byte(&after, '\n');
  bool only_grows =
      after.size >= before.size && text_equal((struct text){after.data, before.size}, buffer_text(&before));
  if (!problem)
    problem = only_grows ? file_append(locked, text_after(buffer_text(&after), before.size))
                         : file_replace(path, buffer_text(&after), ENV_FILE_MODE);
  buffer_free(&before);
  buffer_free(&after);
  return problem;
}

/* Makes a line the env file's last, and drops those that a regex matches. */
static int session_put_env_line(lua_State *L) {
  struct text line = stack_check_text(L, 1), pattern = stack_check_text(L, 2);
  const char *named = getenv("CLAUDE_ENV_FILE");
  if (!named || named[0] != '/') return stack_failure(L, "setenv", "the client gives this event no CLAUDE_ENV_FILE");
  struct regex outdated;
  struct buffer mistake = {0};
  if (!regex_compile(&outdated, pattern, 0, &mistake)) return stack_raise(L, &mistake);
  char *path = path_real(named);
  int fd;
  const char *problem = file_open_locked(path, ENV_FILE_MODE, vm_deadline(vm_of(L)), &fd);
  if (!problem) {
    problem = put_line(path, fd, line, &outdated);
    stream_close(fd);
  }
  free(path);
  regex_free(&outdated);
  lua_pushboolean(L, true);
  return problem ? stack_failure(L, named, problem) : 1;
}

int open_session(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"transcript_path", session_transcript_path},
      {"put_env_line", session_put_env_line},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
