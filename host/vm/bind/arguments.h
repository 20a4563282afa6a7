/* Arguments that several helpers take. */
#pragma once

#include "base/text.h"

#include <lua.h>

/* A path made absolute, starting at the project. The string stays on the stack, in the argument's place. */
const char *argument_path(lua_State *L, int argument);

struct text argument_glob(lua_State *L, int argument);
