#include "vm/vm.h"

#include "base/memory.h"
#include "os/pool.h"

#include <stdlib.h>
#include <string.h>

/* Instructions between two counts. Each new coroutine starts its own count, so it is charged one step up front. */
enum { COUNT_STEP = 100, DEEPEST_SEARCHED_FRAME = 200, LONGEST_ERROR = 1000, UNCOLLECTED_KILOBYTES = 256 };

#define LARGEST_STACK ((size_t)LUAI_MAXSTACK * 32)

struct vm *vm_of(lua_State *L) {
  return *(struct vm **)lua_getextraspace(L);
}

bool vm_is_confined(lua_State *L) { return vm_of(L)->owner->ask_broker; }

int vm_line(const struct vm *vm, lua_State *L) {
  lua_Debug frame;
  for (int level = 0; vm->script && level < DEEPEST_SEARCHED_FRAME && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.source[0] == '@' && strcmp(frame.source + 1, vm->script) == 0) return frame.currentline;
  }
  return 0;
}

void vm_stop(struct vm *vm, lua_State *L, const char *cause) {
  int line = L ? vm_line(vm, L) : 0;
  vm->owner->stop(line ? line : vm->refused_line, cause);
  abort();
}

static _Noreturn void stop_for_memory(struct vm *vm) {
  vm_stop(vm, vm->L,
          string_format("passed its memory limit of %g MB; use less, or raise `limits.memory`",
                        (double)vm->limits.memory / (double)MEGABYTE));
}

/* Lua answers a refusal by collecting its garbage and asking again. Anything else that follows one would be a script
 * carrying on after a memory error. */
static bool grant(struct vm *vm, size_t old_size, size_t size) {
  bool fits = size - old_size <= vm->limits.memory && vm->used + (size - old_size) <= vm->limits.memory + vm->exempt;
  if (vm->refused_size && (!fits || size != vm->refused_size)) stop_for_memory(vm);
  vm->refused_size = fits ? 0 : size;
  /* A string buffer is not asked for twice. Lua's stack cannot be read while it grows, but it is never this large. */
  vm->refused_line = !fits && vm->L && size > LARGEST_STACK ? vm_line(vm, vm->L) : 0;
  return fits;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  struct vm *vm = context;
  if (!block && old_size == LUA_TTHREAD) vm->executed += COUNT_STEP;
  if (!block) old_size = 0;
  if (size > old_size && !grant(vm, old_size, size)) return NULL;
  vm->used += size - old_size;
  block = pool_resize(block, old_size, size);
  if (!block && size) vm_stop(vm, NULL, "ran out of memory");
  return block;
}

static void count_instructions(lua_State *L, lua_Debug *unused) {
  (void)unused;
  struct vm *vm = vm_of(L);
  int step = lua_gethookcount(L);
  vm->executed += step;
  if (vm->refused_size) stop_for_memory(vm);
  if (vm->executed > vm->limits.instructions)
    vm_stop(vm, L,
            string_format("passed its limit of %lld instructions; look for an endless loop, or raise "
                          "`limits.instructions`",
                          (long long)vm->limits.instructions));
  /* Past a soft deadline every instruction raises, so that a loop around pcall cannot carry on. */
  bool late = vm->soft_deadline != NEVER && clock_now() >= vm->soft_deadline;
  if (late != (step == 1)) lua_sethook(L, count_instructions, LUA_MASKCOUNT, late ? 1 : COUNT_STEP);
  if (!late) return;
  lua_pushliteral(L, "timeout");
  lua_error(L);
}

/* Most handlers end before they have made enough garbage to be worth collecting. A negative step is credit. */
static void postpone_collection(lua_State *L) {
  int credit = vm_of(L)->collect_at - lua_gc(L, LUA_GCCOUNT);
  if (credit > 0) lua_gc(L, LUA_GCSTEP, -credit);
}

/* Restarting the collector makes it forget its pace and work at once, so the pace is kept here. */
static void collect_if_doubled(lua_State *L) {
  if (lua_gc(L, LUA_GCCOUNT) < vm_of(L)->collect_at) return;
  lua_gc(L, LUA_GCCOLLECT);
  vm_of(L)->collect_at = 2 * lua_gc(L, LUA_GCCOUNT) + UNCOLLECTED_KILOBYTES;
}

bool vm_pause_collector(lua_State *L) {
  bool was_running = lua_gc(L, LUA_GCISRUNNING) == 1;
  if (!was_running) return false;
  collect_if_doubled(L);
  lua_gc(L, LUA_GCSTOP);
  return true;
}

void vm_resume_collector(lua_State *L, bool was_running) {
  if (!was_running) return;
  lua_gc(L, LUA_GCRESTART);
  postpone_collection(L);
}

void vm_open(struct vm *vm) {
  vm->limits = (struct limits){NEVER, INT64_MAX, SIZE_MAX / 2};
  vm->deadline = vm->soft_deadline = NEVER;
  vm->collect_at = UNCOLLECTED_KILOBYTES;
  vm->has_libraries = false;
  vm->L = lua_newstate(allocate, vm);
  *(struct vm **)lua_getextraspace(vm->L) = vm;
  postpone_collection(vm->L);
}

void vm_close(struct vm *vm) {
  lua_State *L = vm->L;
  vm->L = NULL;
  lua_close(L);
}

void vm_limit(struct vm *vm, struct limits limits, microseconds deadline) {
  vm->limits = limits;
  vm->deadline = deadline;
  vm->executed = 0;
  lua_sethook(vm->L, count_instructions, LUA_MASKCOUNT, COUNT_STEP);
}

void vm_exempt(struct vm *vm, void (*push)(lua_State *L)) {
  /* With the collector stopped no finalizer runs, so nothing of the script's gets in under the exemption. */
  bool collecting = vm_pause_collector(vm->L);
  size_t before = vm->used, limit = vm->limits.memory;
  vm->limits.memory = SIZE_MAX / 2;
  push(vm->L);
  vm->limits.memory = limit;
  vm->exempt += vm->used > before ? vm->used - before : 0;
  vm_resume_collector(vm->L, collecting);
}

void vm_charge(lua_State *L, size_t size) {
  struct vm *vm = vm_of(L);
  vm->used += size;
  if (vm->used > vm->limits.memory + vm->exempt) lua_gc(L, LUA_GCCOLLECT);
  if (vm->used > vm->limits.memory + vm->exempt) stop_for_memory(vm);
}

void vm_refund(lua_State *L, size_t size) { vm_of(L)->used -= size; }

microseconds vm_deadline(const struct vm *vm) { return clock_earlier(vm->deadline, vm->soft_deadline); }

/* Makes any error value a message that starts at a line of the script. */
static int place_error(lua_State *L) {
  const struct vm *vm = vm_of(L);
  if (!lua_isstring(L, 1) && !luaL_callmeta(L, 1, "__tostring"))
    lua_pushfstring(L, "raised a %s value in place of a message", luaL_typename(L, 1));
  int line = vm_line(vm, L);
  if (line <= 0 || !lua_isstring(L, -1) || text_starts_with(text_of(lua_tostring(L, -1)), vm->script)) return 1;
  lua_pushfstring(L, "%s:%d: ", vm->script, line);
  lua_insert(L, -2);
  lua_concat(L, 2);
  return 1;
}

bool vm_protect(struct vm *vm, lua_CFunction function, void *context, struct buffer *problem) {
  lua_State *L = vm->L;
  lua_pushcfunction(L, place_error);
  lua_pushcfunction(L, function);
  lua_pushlightuserdata(L, context);
  bool done = lua_pcall(L, 1, 0, -3) == LUA_OK;
  if (vm->refused_size) stop_for_memory(vm);
  if (!done) {
    struct text message = {0};
    message.data = lua_tolstring(L, -1, &message.size);
    buffer_add_printable(problem, message.size ? message : TEXT("raised an error with no message"), LONGEST_ERROR);
  }
  lua_settop(L, 0);
  return done;
}

/* Lua shows only the first byte of a character that it does not know. Its message is on top of the stack. */
static void explain_syntax_error(lua_State *L, struct text source) {
  const char *message = lua_tostring(L, -1), *colon = strchr(message, ':');
  long number = colon ? strtol(colon + 1, NULL, 10) : 0;
  struct text line = {0};
  while (number > 0 && text_split(&source, '\n', &line)) number--;
  bool is_near_stray = strstr(message, "near '<\\") || text_find(line, '\0') < line.size;
  for (; is_near_stray && line.size; line = text_after(line, 1)) {
    const char *stray = text_explain_stray(line);
    if (!stray) continue;
    lua_pushfstring(L, ", and that line has %s", stray);
    lua_concat(L, 2);
    return;
  }
}

int vm_load(lua_State *L, struct text source, const char *name) {
  if (text_is_utf16(source)) {
    lua_pushfstring(L, "%s: is saved as UTF-16; save it as UTF-8", name);
    return LUA_ERRSYNTAX;
  }
  source = text_without_bom(source);
  if (text_starts_with(source, "#")) /* its line break stays, to keep the lines' numbers */
    while (source.size && source.data[0] != '\n') source = text_after(source, 1);
  int status = luaL_loadbufferx(L, source.data, source.size, lua_pushfstring(L, "@%s", name), "t");
  lua_remove(L, -2);
  if (status == LUA_ERRSYNTAX) explain_syntax_error(L, source);
  return status;
}
