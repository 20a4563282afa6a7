#include "vm/bind/reports.h"

#include "base/memory.h"
#include "vm/encode.h"
#include "vm/stack.h"
#include "json/scan.h"

#include <string.h>

/* A text that the report does not have is one whose `data` is NULL. */
struct report {
  struct text phrase, word, reason, inside, text;
  const struct json *fields;
  struct texts words;
  bool has_words;

  struct text folder, script, how;
  struct texts arguments;
  bool guessed, incomplete, piped;

  struct report *next;
};

static struct text copy_top(lua_State *L, const char *name) {
  if (lua_type(L, -1) != LUA_TSTRING) luaL_error(L, "`%s` must be a string, not %s", name, luaL_typename(L, -1));
  struct text text = stack_text(L, -1);
  return (struct text){memcpy(memory_zeroed(text.size + 1, 1), text.data, text.size), text.size};
}

static struct text text_field(lua_State *L, const char *name) {
  struct text text = {0};
  if (lua_getfield(L, -1, name) != LUA_TNIL) text = copy_top(L, name);
  lua_pop(L, 1);
  return text;
}

static bool flag_field(lua_State *L, const char *name) {
  lua_getfield(L, -1, name);
  bool flag = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return flag;
}

static bool list_field(lua_State *L, const char *name, struct texts *list) {
  bool is_given = lua_getfield(L, -1, name) == LUA_TTABLE;
  list->count = is_given ? lua_rawlen(L, -1) : 0;
  list->items = memory_zeroed(list->count + 1, sizeof *list->items);
  for (size_t i = 0; i < list->count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    list->items[i] = copy_top(L, name);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return is_given;
}

static const struct json *fields_field(lua_State *L) {
  struct buffer json = {0};
  if (lua_getfield(L, -1, "fields") == LUA_TTABLE) encode_line(L, lua_gettop(L), &json);
  lua_pop(L, 1);
  return json.size ? json_parse(buffer_text(&json), NULL) : NULL;
}

static void read_options(lua_State *L, struct report *report) {
  report->folder = text_field(L, "folder");
  report->script = text_field(L, "script");
  report->how = text_field(L, "how");
  list_field(L, "arguments", &report->arguments);
  report->guessed = flag_field(L, "guessed");
  report->piped = flag_field(L, "piped");
  report->incomplete = flag_field(L, "incomplete");
}

static struct report *read_report(lua_State *L) {
  struct report *report = memory_zeroed(1, sizeof *report);
  report->phrase = text_field(L, "phrase");
  report->word = text_field(L, "word");
  report->reason = text_field(L, "reason");
  report->inside = text_field(L, "inside");
  report->text = text_field(L, "text");
  report->fields = fields_field(L);
  report->has_words = list_field(L, "words", &report->words);
  if (lua_getfield(L, -1, "options") == LUA_TTABLE) read_options(L, report);
  lua_pop(L, 1);
  return report;
}

const struct report *reports_read(lua_State *L) {
  struct report *first = NULL, **link = &first;
  for (lua_Integer i = 1; lua_rawgeti(L, -1, i) == LUA_TTABLE; i++) {
    *link = read_report(L);
    link = &(*link)->next;
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return first;
}

static struct shell_words words_from(struct examination *examination, struct texts texts) {
  struct shell_words words = {0};
  for (size_t i = 0; i < texts.count; i++)
    SHELL_PUSH(examination->arena, words, *inspection_word(examination, texts.items[i]));
  return words;
}

static void apply_launch(struct examination *examination, const struct report *report) {
  struct launching launching = {.how = report->how, .guessed = report->guessed, .incomplete = report->incomplete};
  launching.piped = report->piped;
  launching.arguments = words_from(examination, report->arguments);
  if (report->folder.data) launching.folder = inspection_word(examination, report->folder);
  if (report->script.data) launching.script = resolve_word(examination, examination->command->folder, report->script);
  if (report->has_words)
    launch_words(examination, words_from(examination, report->words), &launching);
  else
    launch_text(examination, report->text, &launching);
}

bool reports_apply(struct examination *examination, const struct report *first, struct buffer *problem) {
  for (const struct report *report = first; report && !problem->size; report = report->next) {
    if (report->phrase.data) {
      const struct shell_word *word = report->word.data ? inspection_word(examination, report->word) : NULL;
      inspection_add(examination, report->phrase, word, report->fields, problem);
    } else if (report->reason.data) {
      inspection_unknown(examination, report->reason, report->word);
    } else if (report->inside.data && report->word.data) {
      inspection_mount(examination, report->word, report->inside);
    } else if (report->has_words || report->text.data) {
      apply_launch(examination, report);
    } else {
      buffer_add_string(problem, "a method of `call` was given nil in place of its first argument");
    }
  }
  return !problem->size;
}
