/* hook.re: PCRE2, with methods that work like those of Lua's strings. */
#include "base/regex.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"

#include <string.h>

#define PATTERN "luahook.Regex"

/* A walk through a subject's matches. */
struct search {
  size_t at;
  bool after_empty; /* so that the next match may not be empty at the same place */
};

static struct regex *check_regex(lua_State *L, int index) {
  struct regex *regex = luaL_checkudata(L, index, PATTERN);
  luaL_argcheck(L, regex->code, index, "a released regex");
  return regex;
}

static bool find_next(lua_State *L, struct regex *regex, struct text subject, struct search *search) {
  if (search->at > subject.size) return false;
  struct buffer problem = {0};
  enum regex_result result =
      regex_find(regex, subject, search->at, search->after_empty ? PCRE2_NOTEMPTY_ATSTART : 0, &problem);
  if (result == REGEX_FAILED) {
    buffer_add_string(&problem, "; the regex gave up, so simplify it");
    stack_raise(L, &problem);
  }
  if (result != REGEX_MATCH) return false;
  struct text match = regex_group(regex, subject, 0);
  *search = (struct search){(size_t)(match.data - subject.data) + match.size, !match.size};
  return true;
}

static int push_captures(lua_State *L, const struct regex *regex, struct text subject) {
  uint32_t groups = regex_group_count(regex);
  luaL_checkstack(L, (int)groups + 1, "too many groups");
  for (uint32_t group = groups ? 1 : 0; group <= groups; group++) {
    struct text capture = regex_group(regex, subject, group);
    if (capture.data)
      stack_push_text(L, capture);
    else
      lua_pushboolean(L, false);
  }
  return groups ? (int)groups : 1;
}

static struct search search_from(lua_State *L, int argument, struct text subject) {
  lua_Integer start = luaL_optinteger(L, argument, 1);
  if (start < 0) start += (lua_Integer)subject.size + 1;
  return (struct search){start > 0 ? (size_t)start - 1 : 0, false};
}

static int re_test(lua_State *L) {
  struct regex *regex = check_regex(L, 1);
  lua_pushboolean(L, find_next(L, regex, stack_check_text(L, 2), &(struct search){0}));
  return 1;
}

static int re_match(lua_State *L) {
  struct regex *regex = check_regex(L, 1);
  struct text subject = stack_check_text(L, 2);
  struct search search = search_from(L, 3, subject);
  if (find_next(L, regex, subject, &search)) return push_captures(L, regex, subject);
  luaL_pushfail(L);
  return 1;
}

static int re_find(lua_State *L) {
  struct regex *regex = check_regex(L, 1);
  struct text subject = stack_check_text(L, 2);
  struct search search = search_from(L, 3, subject);
  if (!find_next(L, regex, subject, &search)) {
    luaL_pushfail(L);
    return 1;
  }
  lua_pushinteger(L, regex_group(regex, subject, 0).data - subject.data + 1);
  lua_pushinteger(L, (lua_Integer)search.at);
  return 2 + (regex_group_count(regex) ? push_captures(L, regex, subject) : 0);
}

static int next_match(lua_State *L) {
  struct regex *regex = check_regex(L, lua_upvalueindex(1));
  struct text subject = stack_text(L, lua_upvalueindex(2));
  return find_next(L, regex, subject, lua_touserdata(L, lua_upvalueindex(3))) ? push_captures(L, regex, subject) : 0;
}

static int re_gmatch(lua_State *L) {
  check_regex(L, 1);
  struct search search = search_from(L, 3, stack_check_text(L, 2));
  lua_settop(L, 2);
  *(struct search *)lua_newuserdatauv(L, sizeof search, 0) = search;
  lua_pushcclosure(L, next_match, 3);
  return 1;
}

static void add_template(luaL_Buffer *out, const struct regex *regex, struct text subject, struct text template) {
  uint32_t groups = regex_group_count(regex);
  for (size_t i = 0; i < template.size; i++) {
    if (template.data[i] != '%' || template.data[++i] == '%') {
      luaL_addchar(out, template.data[i]);
      continue;
    }
    uint32_t group = (uint32_t)(template.data[i] - '0');
    if (group > 9 || group > (groups ? groups : 1))
      luaL_error(out->L, "a %% in the replacement must be followed by a group's number or by %%");
    struct text capture = regex_group(regex, subject, groups ? group : 0);
    luaL_addlstring(out, capture.data, capture.size);
  }
}

/* Looks the match up in the table, or calls the function, that is the third argument. */
static void add_computed(luaL_Buffer *out, const struct regex *regex, struct text subject) {
  lua_State *L = out->L;
  struct text match = regex_group(regex, subject, 0);
  if (lua_istable(L, 3)) {
    lua_pop(L, push_captures(L, regex, subject) - 1);
    lua_gettable(L, 3);
  } else {
    lua_pushvalue(L, 3);
    lua_call(L, push_captures(L, regex, subject), 1);
  }
  if (!lua_toboolean(L, -1)) {
    lua_pop(L, 1);
    stack_push_text(L, match);
  }
  if (!lua_isstring(L, -1)) luaL_error(L, "the replacement must be a string, not a %s", luaL_typename(L, -1));
  luaL_addvalue(out);
}

static int re_gsub(lua_State *L) {
  check_regex(L, 1);
  struct text subject = stack_check_text(L, 2);
  luaL_argexpected(L, lua_isstring(L, 3) || lua_istable(L, 3) || lua_isfunction(L, 3), 3, "string, table or function");
  lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  struct search search = {0};
  size_t copied = 0;
  for (struct regex *regex; count < most && find_next(L, regex = check_regex(L, 1), subject, &search); count++) {
    luaL_addlstring(&out, subject.data + copied, (size_t)(regex_group(regex, subject, 0).data - subject.data) - copied);
    copied = search.at;
    if (lua_isstring(L, 3))
      add_template(&out, regex, subject, stack_text(L, 3));
    else
      add_computed(&out, regex, subject);
  }
  luaL_addlstring(&out, subject.data + copied, subject.size - copied);
  luaL_pushresult(&out);
  lua_pushinteger(L, count);
  return 2;
}

static int re_release(lua_State *L) {
  struct regex *regex = luaL_checkudata(L, 1, PATTERN);
  vm_refund(L, regex_size(regex));
  regex_free(regex);
  return 0;
}

static uint32_t check_flags(lua_State *L, int argument) {
  static const char letters[] = "imsx";
  static const uint32_t options[] = {PCRE2_CASELESS, PCRE2_MULTILINE, PCRE2_DOTALL, PCRE2_EXTENDED};
  uint32_t chosen = 0;
  for (const char *flag = luaL_optstring(L, argument, ""); *flag; flag++) {
    const char *letter = strchr(letters, *flag);
    if (letter)
      chosen |= options[letter - letters];
    else
      luaL_argerror(L, argument, "the flags are i, m, s and x");
  }
  return chosen;
}

static int re_compile(lua_State *L) {
  struct text pattern = stack_check_text(L, 1);
  uint32_t options = check_flags(L, 2);
  struct regex *regex = lua_newuserdatauv(L, sizeof *regex, 0);
  *regex = (struct regex){0};
  luaL_setmetatable(L, PATTERN);
  struct buffer problem = {0};
  bool compiled = regex_compile(regex, pattern, options, &problem);
  vm_charge(L, regex_size(regex));
  if (compiled) return 1;
  stack_push_buffer(L, &problem);
  return luaL_error(L, "bad regex: %s", lua_tostring(L, -1));
}

int open_re(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"test", re_test}, {"match", re_match}, {"find", re_find}, {"gmatch", re_gmatch}, {"gsub", re_gsub}, {0},
  };
  luaL_newmetatable(L, PATTERN);
  luaL_newlib(L, methods);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, re_release);
  lua_setfield(L, -2, "__gc");
  lua_pushcfunction(L, re_compile);
  return 1;
}
