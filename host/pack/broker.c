#include "pack/broker.h"

#include "handler/nesting.h"
#include "os/signals.h"
#include "vm/bind/modules.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { SERVE = 2 };

static struct mailbox pack;
static volatile sig_atomic_t child_group;

static void end_with_child(int signal_number) {
  (void)signal_number;
  if (child_group) signal_group(child_group, SIGNAL_KILL);
  _Exit(1);
}

static void answer(enum message_kind kind, int64_t number, struct text text) {
  if (!mailbox_send(&pack, &(struct message){.kind = kind, .number = number, .text = text})) _Exit(1);
}

static void stop(int line, const char *cause) {
  (void)line;
  fprintf(stderr, "a helper %s\n", cause);
  _Exit(1);
}

static void warn(const char *text) { answer(MESSAGE_WARNED, 0, text_of(text)); }

static void child_started(process_id group) { child_group = group; }

static void serve_script(const struct directory *directory, struct text name) {
  struct buffer source = {0}, terminated = {0};
  buffer_add(&terminated, name);
  const char *problem = directory_read(directory, terminated.data, &source);
  if (problem)
    answer(MESSAGE_FAILED, errno, text_of(problem));
  else
    answer(MESSAGE_LOADED, 0, buffer_text(&source));
  buffer_free(&source);
  buffer_free(&terminated);
}

static void serve_helper(lua_State *L, const struct job *job, const struct message *request) {
  struct vm *vm = vm_of(L);
  if (lua_gettop(L) < SERVE) {
    environment_open(L);
    modules_require(L, "luahook.pack.broker");
    decode_push(L, vm->directory->config);
    lua_call(L, 1, 1);
  }
  vm->deadline = clock_earlier(request->number, job->deadline);
  nesting_mark(&job->handlers[request->handler]);
  lua_pushvalue(L, SERVE);
  stack_push_text(L, request->text);
  lua_call(L, 1, 1);
  answer(MESSAGE_REPLIED, 0, stack_text(L, -1));
  lua_pop(L, 1);
}

static int serve(lua_State *L) {
  const struct job *job = lua_touserdata(L, 1);
  for (struct message request; mailbox_receive(&pack, &request) && request.handler < job->count;) {
    if (request.kind == MESSAGE_LOADING)
      serve_script(vm_of(L)->directory, request.text);
    else
      serve_helper(L, job, &request);
  }
  return 0;
}

void broker_run(struct job *job, int requests) {
  static const struct vm_owner owner = {stop, warn, child_started, directory_read};
  signal_catch(SIGNAL_STOP_REQUEST, end_with_child);
  pack.fd = requests;
  struct vm vm = {.owner = &owner, .directory = job->handlers[0].directory, .call = job->call};
  vm_open(&vm);
  vm.limits.memory = 2 * directory_limits(vm.directory, job->call->type).memory;
  struct buffer problem = {0};
  if (!vm_protect(&vm, serve, job, &problem)) stop(0, problem.data);
  _Exit(0);
}
