#include "worker/command_key.h"

#include "shell/match.h"
#include "vm/bind/shell.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"
#include "worker/report.h"
#include "json/shape.h"

static void push_patterns(lua_State *L, const struct json *key) {
  lua_newtable(L);
  SHAPE_EACH_STRING(pattern, key) {
    decode_push_scalar(L, pattern);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
}

static enum shell_match best_match(const struct visit *visit, int patterns, const struct shell_command *command) {
  enum shell_match best = SHELL_NO_MATCH;
  for (lua_Integer i = 1; lua_rawgeti(visit->L, patterns, i) != LUA_TNIL; i++) {
    enum shell_match match = shell_match(command, stack_text(visit->L, -1));
    if (match > best) best = match;
    lua_pop(visit->L, 1);
  }
  lua_pop(visit->L, 1);
  return best;
}

static const struct json *script_of(const struct call *call, const struct json *input) {
  const struct json *script;
  tool_script(call->tool, input, &script);
  return script;
}

/* Pushes the text, the parsed script and the list of its commands. */
static const struct shell_script *push_commands(lua_State *L, const struct json *input) {
  const struct json *text = script_of(vm_of(L)->call, input);
  if (!text) luaL_error(L, "the Bash call has no `command` text");
  decode_push_scalar(L, text);
  const struct shell_script *script = shell_push_commands(L, -1, text_of(vm_of(L)->call->cwd), TEXT(""));
  if (!script) luaL_error(L, "the command cannot be read as Bash: %s", lua_tostring(L, -1));
  return script;
}

static void run_on(struct visit *visit, int list, const struct shell_command *command, call_part part) {
  visit_prepare_call(visit, part);
  lua_rawgeti(visit->L, list, (lua_Integer)command->index + 1);
  visit_call(visit);
}

/* Runs the handler on the commands of `input`. For the final input, it reports what an `allow` does not cover. */
static void visit_input(struct visit *visit, int patterns, const struct json *input, bool is_final) {
  const struct shell_script *script = push_commands(visit->L, input);
  int list = lua_gettop(visit->L);
  if (is_final && !script->only_commands) report(MESSAGE_LEFT, WHOLE_CALL, TEXT(""));
  for (size_t i = 0; i < script->commands.count; i++) {
    const struct shell_command *command = script->commands.items[i];
    enum shell_match match = best_match(visit, patterns, command);
    call_part part = is_final ? part_of_command(script, command) : WHOLE_CALL;
    if (is_final && command->words.count && match != SHELL_EXACT_MATCH) report(MESSAGE_LEFT, part, TEXT(""));
    if (match != SHELL_NO_MATCH) run_on(visit, list, command, part);
  }
}

static bool changed_by_rewrite(const struct call *call, const struct json *first, const struct json *final) {
  const struct json *before = script_of(call, first);
  return before && !text_equal(json_source(before), json_source(script_of(call, final)));
}

void command_key_run(lua_State *L, const struct handler *handler, visit_step *push_event, visit_step *take_reply) {
  const struct call *call = vm_of(L)->call;
  struct visit visit = visit_start(L, handler, push_event, take_reply);
  push_patterns(L, json_get(handler->keys, "command"));
  int patterns = lua_gettop(L);
  const struct json *first = json_get(call->event, "tool_input"), *final = call_input(call);
  struct tool_use use = call_use(call);
  bool is_bash = use.language == TOOL_BASH;
  bool asks_for_more = use.unsandboxed || use.sends;
  tool_use_free(&use);
  if (is_bash) {
    visit_input(&visit, patterns, final, true);
    if (asks_for_more) report(MESSAGE_LEFT, WHOLE_CALL, TEXT(""));
    /* A rewriter works on the last one's result: going back to the first input would undo that. */
    if (!handler_rewrites(handler) && changed_by_rewrite(call, first, final))
      visit_input(&visit, patterns, first, false);
  }
  if (!visit.matched) report(MESSAGE_SKIPPED, 0, TEXT("its `command` does not match"));
}
