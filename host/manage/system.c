/* luahook.native.system: what commands need of the host and the machine, and handlers do not. */
#include "base/spelling.h"
#include "base/version.h"
#include "directory/layout.h"
#include "directory/missing.h"
#include "embed/embedded.h"
#include "manage/natives.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/platform.h"
#include "os/stream.h"
#include "vm/bind/arguments.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "json/scan.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LOCK_PATIENCE (30 * SECOND)

static int system_executable(lua_State *L) {
  stack_push_owned(L, platform_executable());
  return 1;
}

static int system_is_terminal(lua_State *L) {
  lua_pushboolean(L, stream_is_terminal((int)luaL_checkinteger(L, 1)));
  return 1;
}

static int system_sleep(lua_State *L) {
  clock_sleep(clock_from_seconds(luaL_checknumber(L, 1)));
  return 0;
}

static int system_temporary_folder(lua_State *L) {
  const char *parent = argument_path(L, 1);
  char *path = path_child(parent, "luahook-XXXXXX");
  const char *problem = folder_make_temporary(path);
  stack_push_owned(L, path);
  return problem ? stack_failure(L, parent, problem) : 1;
}

static int system_lock(lua_State *L) {
  const char *path = argument_path(L, 1);
  char *child = path_child(path, "file");
  const char *problem = file_make_parents(child, 0666);
  free(child);
  int fd = NO_STREAM;
  if (!problem) problem = folder_open_to_lock(path, &fd);
  if (problem) return stack_failure(L, path, problem);
  /* Some file systems lock no folders. Only a lock that is held is a reason to stop. */
  if (file_lock(fd, clock_now() + LOCK_PATIENCE) && errno == ETIMEDOUT) {
    stream_close(fd);
    return stack_failure(L, path, "another luahook is changing it; try again when that one has ended");
  }
  lua_pushinteger(L, fd);
  return 1;
}

static int system_unlock(lua_State *L) {
  stream_close((int)luaL_checkinteger(L, 1));
  return 0;
}

static int system_embedded(lua_State *L) {
  const char *prefix = stack_check_string(L, 1);
  lua_newtable(L);
  struct embedded_table below = embedded_below(&embedded_files, prefix);
  for (size_t i = 0; i < below.count; i++) {
    stack_push_text(L, embedded_text(&below.files[i]));
    lua_setfield(L, -2, below.files[i].path + strlen(prefix));
  }
  return 1;
}

static int system_hash(lua_State *L) {
  struct buffer hash = {0};
  buffer_add_hash(&hash, text_hash(stack_check_text(L, 1)));
  stack_push_buffer(L, &hash);
  return 1;
}

static int system_is_older(lua_State *L) {
  lua_pushboolean(L, version_is_older(stack_check_string(L, 1), stack_check_string(L, 2)));
  return 1;
}

static int system_nearest(lua_State *L) {
  struct text word = stack_check_text(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  size_t count = lua_rawlen(L, 2);
  const char **names = (const char **)lua_newuserdatauv(L, (count + 1) * sizeof *names, 0);
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TSTRING, 2, "not a list of strings");
    names[i] = lua_tostring(L, -1);
    lua_pop(L, 1);
  }
  names[count] = NULL;
  lua_pushstring(L, spelling_nearest(word, names));
  return 1;
}

static void push_layout_entry(lua_State *L, const struct directory *directory, const char *entry, const char *event) {
  lua_newtable(L);
  stack_set_string(L, "name", event);
  if (event_type_named(text_of(event))) return;
  struct buffer stray = {0};
  layout_explain_stray(&stray, directory, entry);
  stack_push_buffer(L, &stray);
  lua_setfield(L, -2, "stray");
}

static int system_layout(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct directory directory;
  directory_open(&directory, path, TRUST_FULLY);
  if (directory.problem.size) return stack_failure(L, path, directory.problem.data);
  lua_newtable(L);
  lua_pushstring(L, directory.config_problem.data);
  lua_setfield(L, -2, "config_problem");
  struct buffer text_files = {0};
  layout_explain_text_files(&text_files, &directory);
  stack_push_buffer(L, &text_files);
  lua_setfield(L, -2, "text_files");
  if (directory.config) decode_push(L, directory.config), lua_setfield(L, -2, "config");
  for (size_t i = 0; i < directory.entries.count; i++) {
    char *event = layout_name_in(directory.entries.items[i]);
    if (event && layout_has_handlers(&directory, event)) {
      push_layout_entry(L, &directory, directory.entries.items[i], event);
      lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    free(event);
  }
  return 1;
}

static int system_missing_files(lua_State *L) {
  struct directory directory;
  struct buffer loss = {0};
  directory_open(&directory, argument_path(L, 1), TRUST_FULLY);
  bool has_starter = missing_describe(&directory, &loss);
  if (!loss.size) return 0;
  stack_push_buffer(L, &loss);
  lua_pushboolean(L, has_starter);
  return 2;
}

static int system_note_files(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct directory directory;
  directory_open(&directory, path, TRUST_FULLY);
  const char *problem =
      missing_update_list(&directory, lua_toboolean(L, 2) ? KEEP_NONE_MISSING : KEEP_MISSING_STARTERS);
  if (problem) return stack_failure(L, path, problem);
  lua_pushboolean(L, true);
  return 1;
}

static int system_disables(lua_State *L) {
  const char *handler = stack_check_string(L, 2);
  struct json *config = json_parse(stack_check_text(L, 1), NULL);
  lua_pushboolean(L, config_disables(config, handler, !text_starts_with(text_of(handler), "packs/")));
  free(config);
  return 1;
}

/* The member or item that the value on top names. */
static const struct json *step_into(lua_State *L, const struct json *container) {
  if (lua_type(L, -1) == LUA_TSTRING) return json_get(container, lua_tostring(L, -1));
  const struct json *item = json_first(container, JSON_ARRAY);
  for (lua_Integer left = lua_tointeger(L, -1); item && left > 1; left--) item = json_next(container, item);
  return item;
}

static void push_span(lua_State *L, struct text text, const struct json *first, const struct json *last) {
  lua_newtable(L);
  stack_set_integer(L, "first", first->data - text.data + 1);
  stack_set_integer(L, "last", last->data - text.data + last->size);
}

static void push_outline(lua_State *L, struct text text, const struct json *value) {
  lua_Integer count = 0;
  push_span(L, text, value, value);
  JSON_EACH_ITEM(item, value) push_span(L, text, item, item), lua_rawseti(L, -2, ++count);
  JSON_EACH_KEY(key, value) {
    push_span(L, text, key, key + 1);
    stack_push_owned(L, json_copy_string(key));
    lua_setfield(L, -2, "key");
    lua_rawseti(L, -2, ++count);
  }
}

static int system_outline(lua_State *L) {
  struct text text = stack_check_text(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  struct json *whole = json_parse(text, NULL);
  const struct json *value = whole;
  for (lua_Integer i = 1; value && lua_rawgeti(L, 2, i) != LUA_TNIL; i++, lua_pop(L, 1)) value = step_into(L, value);
  bool found = value;
  if (found) push_outline(L, text, value);
  free(whole);
  return found;
}

int open_system(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"executable", system_executable},
      {"is_terminal", system_is_terminal},
      {"sleep", system_sleep},
      {"temporary_folder", system_temporary_folder},
      {"lock", system_lock},
      {"unlock", system_unlock},
      {"embedded", system_embedded},
      {"hash", system_hash},
      {"is_older", system_is_older},
      {"nearest", system_nearest},
      {"layout", system_layout},
      {"missing_files", system_missing_files},
      {"note_files", system_note_files},
      {"disables", system_disables},
      {"outline", system_outline},
      {0},
  };
  luaL_newlib(L, functions);
  stack_set_string(L, "version", LUAHOOK_VERSION);
  return 1;
}
