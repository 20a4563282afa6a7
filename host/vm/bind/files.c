/* luahook.native.files: the few operations on files that hook.fs and hook.git are built from. */
#include "base/memory.h"
#include "os/file.h"
#include "os/repository.h"
#include "vm/bind/arguments.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_MEGABYTES = 64, NEW_FILE_MODE = 0666 };

static size_t size_argument(lua_State *L, int argument) {
  lua_Integer size = luaL_checkinteger(L, argument);
  luaL_argcheck(L, size >= 0 && (size_t)size <= LARGEST_MEGABYTES * MEGABYTE, argument, "not between 0 and 64 MB");
  return (size_t)size;
}

static mode_t mode_argument(lua_State *L, int argument) {
  lua_Integer mode = luaL_optinteger(L, argument, NEW_FILE_MODE);
  luaL_argcheck(L, mode >= 0 && mode <= 0777 && lua_type(L, argument) != LUA_TSTRING, argument,
                "Lua has no octal numbers; write a mode as tonumber(\"600\", 8)");
  return (mode_t)mode;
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
  off_t offset = (off_t)luaL_checkinteger(L, 2);
  size_t count = size_argument(L, 3);
  int fd;
  struct stat status;
  struct buffer content = {0};
  const char *problem = file_open(path, O_RDONLY, 0, &fd, &status);
  if (!problem) {
    problem = file_read_part(fd, offset, count, &content);
    close(fd);
  }
  return content_or_failure(L, path, problem, &content);
}

static int files_write(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct text content = stack_check_text(L, 2);
  mode_t mode = mode_argument(L, 3);
  char *target = file_target(path);
  const char *problem = file_replace(target, content, mode);
  free(target);
  return true_or_failure(L, path, problem);
}

static int files_append(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct text content = stack_check_text(L, 2);
  int fd;
  struct stat status;
  const char *problem = file_open_to_append(path, mode_argument(L, 3), &fd, &status);
  if (!problem) {
    problem = file_append(fd, content);
    close(fd);
  }
  return true_or_failure(L, path, problem);
}

static const char *type_name(mode_t mode) {
  return S_ISREG(mode) ? "file" : S_ISDIR(mode) ? "directory" : S_ISLNK(mode) ? "link" : "other";
}

static int files_stat(lua_State *L) {
  const char *path = argument_path(L, 1);
  struct stat status;
  const char *problem = file_status(path, &status);
  if (problem) return stack_failure(L, path, problem);
  lua_createtable(L, 0, 4);
  stack_set_string(L, "type", type_name(status.st_mode));
  stack_set_integer(L, "size", status.st_size);
  stack_set_integer(L, "mtime", status.st_mtime);
  stack_set_integer(L, "mode", status.st_mode & 07777);
  return 1;
}

static mode_t mode_of(DIR *folder, const struct dirent *entry) {
  struct stat status;
  if (entry->d_type != DT_UNKNOWN) return (mode_t)DTTOIF(entry->d_type);
  return fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) ? 0 : status.st_mode;
}

static int files_list(lua_State *L) {
  const char *path = argument_path(L, 1);
  DIR *folder = file_open_folder(path);
  if (!folder) return stack_failure(L, path, strerror(errno));
  lua_newtable(L);
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      stack_set_string(L, entry->d_name, type_name(mode_of(folder, entry)));
  closedir(folder);
  return 1;
}

/* The type of a name, with no link followed at its end, and how many hard links it has. Nothing if it is missing. */
static int files_entry(lua_State *L) {
  struct stat status;
  if (file_entry_status(argument_path(L, 1), &status)) return 0;
  lua_pushstring(L, type_name(status.st_mode));
  lua_pushinteger(L, (lua_Integer)status.st_nlink);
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
      {"read", files_read},
      {"read_part", files_read_part},
      {"write", files_write},
      {"append", files_append},
      {"stat", files_stat},
      {"list", files_list},
      {"repository", files_repository},
      {"entry", files_entry},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
