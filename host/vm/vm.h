/* A Lua state under limits. A script cannot catch a limit, because passing one ends the process. */
#pragma once

#include "directory/directory.h"
#include "os/process.h"
#include "protocol/call.h"

#include <lauxlib.h>
#include <lua.h>

/* The process that runs the state. */
struct vm_owner {
  void (*stop)(int line, const char *cause); /* reports the failure and does not return */
  void (*warn)(const char *text);            /* tells the user */
  void (*child_started)(process_id group);
  const char *(*read_script)(const struct directory *directory, const char *name, struct buffer *source);
  struct text (*ask_broker)(struct text request, microseconds deadline); /* set only in a pack's process */
  void (*leave_unapproved)(int64_t part, struct text reason);            /* set only where handlers run */
};

struct vm {
  lua_State *L;
  const struct vm_owner *owner;
  const struct directory *directory;
  struct call *call;
  const char *script;            /* the handler's file, which errors point into */
  const struct event_type *type; /* that the handler was written for */

  bool has_finalizers; /* that do more than the end of the process would */
  bool has_libraries;  /* its globals have been filled */

  struct limits limits;
  int64_t executed;
  size_t used, exempt; /* bytes: all, and those that the event takes */
  size_t refused_size; /* of a request that Lua may repeat once it has collected its garbage */
  int refused_line;
  int collect_at; /* kilobytes; up to here, pausing the collector gives it no work */
  microseconds deadline, soft_deadline;
};

/* Makes a bare state with no limits yet. The caller has set `owner`, `directory`, `call` and `script`. */
void vm_open(struct vm *vm);
void vm_close(struct vm *vm);

struct vm *vm_of(lua_State *L);

/* Whether this is a pack's own code. */
bool vm_is_confined(lua_State *L);

/* Starts the limits afresh. */
void vm_limit(struct vm *vm, struct limits limits, microseconds deadline);

/* Calls `push`, and does not count the memory that it takes. */
void vm_exempt(struct vm *vm, void (*push)(lua_State *L));

/* Counts memory that a Lua value holds outside the state, and stops counting it. */
void vm_charge(lua_State *L, size_t size);
void vm_refund(lua_State *L, size_t size);

/* Between these two no finalizer runs, and so none of the script's code. */
bool vm_pause_collector(lua_State *L);
void vm_resume_collector(lua_State *L, bool was_running);

/* When helpers must give up: the handler's deadline, or that of `hook.timeout` if it is sooner. */
microseconds vm_deadline(const struct vm *vm);

/* Calls `function` with `context` as a light userdata. An error goes to `problem`, placed in the script. */
bool vm_protect(struct vm *vm, lua_CFunction function, void *context, struct buffer *problem);

/* The line of the script that is running, or 0. It allocates nothing. */
int vm_line(const struct vm *vm, lua_State *L);

/* Ends the process with a failure at the line that `L` is running. */
_Noreturn void vm_stop(struct vm *vm, lua_State *L, const char *cause);

/* Compiles the text of a Lua file as people save it, and leaves the function or an error message. */
int vm_load(lua_State *L, struct text source, const char *name);
