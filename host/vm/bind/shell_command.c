/* The methods of a command from hook.shell.parse. Each has its parsed script as an upvalue. */
#include "os/path.h"
#include "shell/options.h"
#include "shell/span.h"
#include "shell/walker.h"
#include "vm/bind/shell.h"
#include "vm/stack.h"

#include <string.h>

static struct parsed_script *parsed_script(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static const struct shell_command *check_command(lua_State *L) {
  lua_getiuservalue(L, lua_upvalueindex(1), PARSED_TABLES);
  const struct shell_command *command = NULL;
  if (lua_istable(L, 1)) {
    lua_pushvalue(L, 1);
    lua_rawget(L, -2);
    command = lua_touserdata(L, -1);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  if (!command) luaL_error(L, "call a command's method with `:`, not `.`");
  return command;
}

/* Joins the arguments after the command into a list of options, which stays on the stack. */
static const char *check_option_names(lua_State *L) {
  int last = lua_gettop(L) < 2 ? 2 : lua_gettop(L);
  for (int i = 2; i <= last; i++) {
    struct text name = stack_check_text(L, i);
    luaL_argcheck(L, name.size > 1 && shell_byte_in(name.data[0], "-+"), i, "an option such as \"-f\" expected");
  }
  luaL_Buffer names;
  luaL_buffinit(L, &names);
  for (int i = 2; i <= last; i++) {
    luaL_addstring(&names, lua_tostring(L, i));
    luaL_addchar(&names, ' ');
  }
  luaL_pushresult(&names);
  return lua_tostring(L, -1);
}

static int command_flag(lua_State *L) {
  const struct shell_command *command = check_command(L);
  lua_pushboolean(L, shell_find_option(command, check_option_names(L)) != NULL);
  return 1;
}

static int command_value(lua_State *L) {
  const struct shell_command *command = check_command(L);
  const struct shell_option *option = shell_find_option(command, check_option_names(L));
  if (option && option->value)
    stack_push_text(L, option->value->text);
  else
    lua_pushnil(L);
  return 1;
}

static int command_values(lua_State *L) {
  const struct shell_command *command = check_command(L);
  const char *names = check_option_names(L);
  lua_newtable(L);
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (!option->value || !shell_option_counts(command, option, names)) continue;
    stack_push_text(L, option->value->text);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

static int command_path(lua_State *L) {
  struct text folder = check_command(L)->folder, word = stack_check_text(L, 2);
  luaL_Buffer path;
  luaL_pushresultsize(&path, path_fold(luaL_buffinitsize(L, &path, folder.size + word.size + 2), folder, word));
  return 1;
}

static int command_variable(lua_State *L) {
  const struct shell_command *command = check_command(L);
  const struct shell_value *value = variable_in(parsed_script(L)->script, command->variables, stack_check_text(L, 2));
  if (value && value->words.count)
    stack_push_text(L, value->words.items[0].text);
  else
    lua_pushnil(L);
  return 1;
}

/* A stretch of the text of `source`. */
struct stretch {
  struct text written;
  const struct shell_word *source;
};

/* The whole command, or the word whose position is at `argument`. */
static struct stretch check_stretch(lua_State *L, int argument) {
  const struct shell_command *command = check_command(L);
  if (lua_isnoneornil(L, argument)) return (struct stretch){command->written, command->source};
  lua_Integer position = luaL_checkinteger(L, argument);
  luaL_argcheck(L, position >= 1 && (size_t)position <= command->words.count, argument, "the command has no such word");
  const struct shell_word *word = &command->words.items[position - 1];
  return (struct stretch){word->written, word->source};
}

static int command_text(lua_State *L) {
  struct text written = check_stretch(L, 2).written;
  if (written.size)
    stack_push_text(L, written);
  else
    lua_pushnil(L);
  return 1;
}

void shell_push_quoted(lua_State *L, const char *word) {
  if (!shell_needs_quotes(text_of(word))) {
    lua_pushstring(L, word);
    return;
  }
  lua_pushfstring(L, "'%s'", luaL_gsub(L, word, "'", "'\\''"));
  lua_remove(L, -2);
}

static void push_escaped(lua_State *L, const char *text, const char *special) {
  luaL_Buffer escaped;
  luaL_buffinit(L, &escaped);
  for (; *text; text++) {
    if (strchr(special, *text)) luaL_addchar(&escaped, '\\');
    luaL_addchar(&escaped, *text);
  }
  luaL_pushresult(&escaped);
}

/* Replaces the string on top by one that means the same where it stands in `quoting`. */
static void requote(enum shell_quoting quoting, void *state) {
  lua_State *L = state;
  const char *text = lua_tostring(L, -1);
  switch (quoting) {
  case SHELL_BARE: shell_push_quoted(L, text); break;
  case SHELL_SINGLE_QUOTED: luaL_gsub(L, text, "'", "'\\''"); break;
  case SHELL_DOUBLE_QUOTED: push_escaped(L, text, "\\$`\""); break;
  case SHELL_IN_HEREDOC:
  case SHELL_IN_BACKTICKS: push_escaped(L, text, "\\$`"); break;
  default: return;
  }
  lua_remove(L, -2);
}

static struct shell_edit *new_edit(lua_State *L, struct text old, struct text new) {
  lua_getiuservalue(L, lua_upvalueindex(1), PARSED_KEPT);
  struct shell_edit *edit = lua_newuserdatauv(L, sizeof *edit + new.size, 0);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  *edit = (struct shell_edit){old, {memcpy(edit + 1, new.data, new.size), new.size}, NULL};
  return edit;
}

/* The same edit may come twice, since a loop lists its commands once for each round. */
static bool add_edit(lua_State *L, struct text old, struct text new) {
  struct shell_edit *edit = new_edit(L, old, new), **link = &parsed_script(L)->edits;
  while (*link && (*link)->old.data + (*link)->old.size <= old.data) link = &(*link)->next;
  if (*link && (*link)->old.data < old.data + old.size)
    return (*link)->old.data == old.data && (*link)->old.size == old.size && text_equal((*link)->new, new);
  edit->next = *link;
  *link = edit;
  return true;
}

static void push_edited(lua_State *L, const struct parsed_script *parsed) {
  struct text rest = parsed->script->source.text;
  luaL_Buffer edited;
  luaL_buffinit(L, &edited);
  for (const struct shell_edit *edit = parsed->edits; edit; edit = edit->next) {
    size_t unchanged = (size_t)(edit->old.data - rest.data);
    luaL_addlstring(&edited, rest.data, unchanged);
    luaL_addlstring(&edited, edit->new.data, edit->new.size);
    rest = text_after(rest, unchanged + edit->old.size);
  }
  luaL_addlstring(&edited, rest.data, rest.size);
  luaL_pushresult(&edited);
}

static int command_replace(lua_State *L) {
  struct stretch stretch = check_stretch(L, 3);
  lua_pushstring(L, stack_check_string(L, 2));
  if (!shell_locate(parsed_script(L)->script, stretch.source, &stretch.written, requote, L))
    return stack_failure(L, "cannot replace", "it is not written in one piece");
  if (!add_edit(L, stretch.written, stack_text(L, -1)))
    return stack_failure(L, "cannot replace", "part of it was already replaced by something else");
  push_edited(L, parsed_script(L));
  return 1;
}

/* The wrapper goes before the program's own word, and so after any assignments. */
static int command_wrap(lua_State *L) {
  const struct shell_command *command = check_command(L);
  stack_check_string(L, 2);
  if (!command->words.count) return stack_failure(L, "cannot wrap", "it runs no program");
  lua_settop(L, 2);
  lua_pushliteral(L, " ");
  stack_push_text(L, command->words.items[0].written);
  lua_concat(L, 3);
  lua_pushinteger(L, 1);
  return command_replace(L);
}

static void push_other_command(lua_State *L, const struct shell_command *other) {
  if (other)
    shell_push_command(L, lua_upvalueindex(1), other);
  else
    lua_pushnil(L);
}

static void push_sources(lua_State *L, const struct shell_command *command) {
  lua_pushnil(L);
  for (size_t i = 0; i < command->words.count; i++) {
    if (!command->words.items[i].feeder) continue;
    if (lua_isnil(L, -1)) {
      lua_pop(L, 1);
      lua_newtable(L);
    }
    push_other_command(L, command->words.items[i].feeder);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static bool takes_output_of(const struct shell_command *command, const struct shell_command *source) {
  for (size_t i = 0; i < command->words.count; i++)
    if (command->words.items[i].feeder == source) return true;
  return command->feeder == source;
}

/* The last one, since a wrapper comes before the command that it runs. */
static const struct shell_command *reader_of(const struct shell_script *script, const struct shell_command *source) {
  for (size_t i = script->commands.count - 1; i > source->index; i--)
    if (takes_output_of(script->commands.items[i], source)) return script->commands.items[i];
  return NULL;
}

static lua_CFunction method_named(struct text name) {
  static const luaL_Reg methods[] = {
      {"flag", command_flag},       {"value", command_value},       {"values", command_values},
      {"path", command_path},       {"variable", command_variable}, {"text", command_text},
      {"replace", command_replace}, {"wrap", command_wrap},         {0},
  };
  const luaL_Reg *method = methods;
  while (method->name && !text_is(name, method->name)) method++;
  return method->func;
}

/* A pipeline may be thousands of commands long, so the fields that lead to other commands are not filled in at once. */
static int command_index(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) return 0;
  struct text name = stack_text(L, 2);
  lua_CFunction method = method_named(name);
  if (method) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, method, 1);
  } else if (text_is(name, "parent")) {
    push_other_command(L, check_command(L)->parent);
  } else if (text_is(name, "feeder")) {
    push_other_command(L, check_command(L)->feeder);
  } else if (text_is(name, "reader")) {
    push_other_command(L, reader_of(parsed_script(L)->script, check_command(L)));
  } else if (text_is(name, "sources")) {
    push_sources(L, check_command(L));
    lua_pushvalue(L, -1);
    lua_setfield(L, 1, "sources");
  } else {
    return 0;
  }
  return 1;
}

static int command_to_string(lua_State *L) {
  const struct shell_command *command = check_command(L);
  stack_push_text(L, command->written.size ? command->written : command->program);
  return 1;
}

void shell_push_methods(lua_State *L, int parsed) {
  static const luaL_Reg metamethods[] = {{"__index", command_index}, {"__tostring", command_to_string}, {0}};
  luaL_newlibtable(L, metamethods);
  lua_pushvalue(L, parsed);
  luaL_setfuncs(L, metamethods, 1);
}
