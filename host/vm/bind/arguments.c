#include "vm/bind/arguments.h"

#include "base/glob.h"
#include "os/path.h"
#include "vm/stack.h"
#include "vm/vm.h"

const char *argument_path(lua_State *L, int argument) {
  const char *path = stack_check_string(L, argument);
  if (path[0] == '/') return path;
  stack_push_owned(L, path_absolute(call_project(vm_of(L)->call), path));
  lua_replace(L, argument);
  return lua_tostring(L, argument);
}

struct text argument_glob(lua_State *L, int argument) {
  struct text glob = stack_check_text(L, argument);
  const char *problem = glob_problem(glob);
  if (problem) luaL_argerror(L, argument, lua_pushfstring(L, "the glob %s", problem));
  return glob;
}
