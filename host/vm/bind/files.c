/* luahook.native.files: the few operations on files that hook.fs and hook.git are built from. */
#include "base/memory.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/repository.h"
#include "os/stream.h"
#include "vm/bind/arguments.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_MEGABYTES = 64, NEW_FILE_MODE = 0666 };

static size_t size_argument(lua_State *L, int argument) {
  lua_Integer size = luaL_checkinteger(L, argument);
  luaL_argcheck(L, size >= 0 && (size_t)size <= LARGEST_MEGABYTES * MEGABYTE, argument, "not between 0 and 64 MB");
  return (size_t)size;
}

static file_mode mode_argument(lua_State *L, int argument) {
  lua_Integer mode = luaL_optinteger(L, argument, NEW_FILE_MODE);
  luaL_argcheck(L, mode >= 0 && mode <= 0777 && lua_type(L, argument) != LUA_TSTRING, argument,
                "Lua has no octal numbers; write a mode as tonumber(\"600\", 8)");
  return (file_mode)mode;
}

static int content_or_failure(lua_State *L, const char *path, const char *problem, struct buffer *content) {
  if (!problem) stack_push_text(L, buffer_text(content));
  buffer_free(content);
  return problem ? stack_failure(L, path, problem) : 1;
}

static int true_or_failure(lua_State *L, const char *path, const char *problem) {
  lua_pushboolean(L, true);
  return problem ? stack_failure(L, path, problem) : 1;
}

static int files_read(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct buffer content = {0};
  return content_or_failure(L, path, file_read(path, size_argument(L, 2), &content), &content);
}

static int files_read_part(lua_State *L) {
  const char *path = argument_path(L, 1);
  int64_t offset = luaL_checkinteger(L, 2);
  size_t count = size_argument(L, 3);
  int fd;
  struct buffer content = {0};
  const char *problem = file_open(path, &fd);
  if (!problem) {
    problem = file_read_part(fd, offset, count, &content);
    stream_close(fd);
  }
  return content_or_failure(L, path, problem, &content);
}

static int files_write(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct text content = stack_check_text(L, 2);
  file_mode mode = mode_argument(L, 3);
  char *target = file_target(path);
  const char *problem = file_replace(target, content, mode);
  free(target);
  return true_or_failure(L, path, problem);
}

static int files_copy(lua_State *L) {
  lua_settop(L, 2);
  const char *from = argument_path(L, 1), *to = argument_path(L, 2);
  int fd;
  const char *problem = file_open(from, &fd);
  if (problem) return stack_failure(L, from, problem);
  char *target = file_target(to);
  problem = file_replace_with_copy(target, fd, vm_deadline(vm_of(L)));
  free(target);
  stream_close(fd);
  return true_or_failure(L, to, problem);
}

static int files_append(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct text content = stack_check_text(L, 2);
  int fd;
  struct file_info status;
  const char *problem = file_open_to_append(path, mode_argument(L, 3), &fd, &status);
  if (!problem) {
    problem = file_append(fd, content);
    stream_close(fd);
  }
  return true_or_failure(L, path, problem);
}

static const char *type_name(enum entry_type type) {
  switch (type) {
  case ENTRY_FILE: return "file";
  case ENTRY_FOLDER: return "directory";
  case ENTRY_LINK: return "link";
  default: return "other";
  }
}

static int files_stat(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct file_info status;
  const char *problem = file_status(path, &status);
  if (problem) return stack_failure(L, path, problem);
  lua_createtable(L, 0, 4);
  stack_set_string(L, "type", type_name(status.type));
  stack_set_integer(L, "size", status.size);
  stack_set_integer(L, "mtime", status.modified);
  stack_set_integer(L, "mode", status.mode);
  return 1;
}

static int files_list(lua_State *L) {
  const char *path = argument_path(L, 1);
  lua_Integer most = luaL_optinteger(L, 2, LUA_MAXINTEGER);
  struct folder *folder = folder_open(path);
  if (!folder) return stack_failure(L, path, strerror(errno));
  lua_newtable(L);
  for (const char *name; most > 0 && (name = folder_next(folder)); most--)
    stack_set_string(L, name, type_name(folder_entry_type(folder)));
  folder_close(folder);
  return 1;
}

/* The type of a name, with no link followed at its end, and how many hard links it has. Nothing if it is missing. */
static int files_entry(lua_State *L) {
  struct file_info status;
  if (file_entry_status(argument_path(L, 1), &status)) return 0;
  lua_pushstring(L, type_name(status.type));
  lua_pushinteger(L, (lua_Integer)status.links);
  return 2;
}

static int files_repository(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct repository repository;
  if (!repository_find(path, &repository)) return stack_failure(L, path, "not a git repository");
  lua_createtable(L, 0, 3);
  stack_set_string(L, "root", repository.root);
  stack_set_string(L, "git", repository.git);
  stack_set_string(L, "common", repository.common);
  stack_push_owned(L, repository_main_root(&repository));
  lua_setfield(L, -2, "main");
  repository_free(&repository);
  return 1;
}

int open_files(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"read", files_read},     {"read_part", files_read_part},
      {"write", files_write},   {"copy", files_copy},
      {"append", files_append}, {"stat", files_stat},
      {"list", files_list},     {"repository", files_repository},
      {"entry", files_entry},   {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
