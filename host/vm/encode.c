#include "vm/encode.h"

#include "base/memory.h"
#include "vm/decode.h"
#include "vm/stack.h"
#include "vm/vm.h"
#include "json/scan.h"
#include "json/write.h"

#include <math.h>
#include <stdlib.h>

enum { STACK_PER_LEVEL = 12, QUOTED_UNITS = 60 };

struct writer {
  lua_State *L;
  const struct encoding *encoding;
  struct buffer *out;
  size_t size_limit;
  int changed; /* stack place of the set of tables known to differ from their source, which keeps the work linear */
  int depth;
  struct text key; /* the innermost, for messages */
  bool complained;
};

static bool write_top(struct writer *writer, const struct json *origin);

static bool fail(struct writer *writer, const char *what, const char *cause) {
  if (writer->complained) return false;
  writer->complained = true;
  struct buffer *problem = writer->encoding->problem;
  buffer_add_string(problem, writer->key.data ? "`" : "the value");
  if (writer->key.data) buffer_add_printable(problem, writer->key, QUOTED_UNITS);
  buffer_format(problem, "%s %s%s", writer->key.data ? "`" : "", what, cause);
  return false;
}

static bool has_room(struct writer *writer, size_t size) {
  return writer->out->size + size <= writer->size_limit || fail(writer, "is too large: ", "the limit is 72 MB of JSON");
}

static bool has_changed(const struct writer *writer) {
  lua_pushvalue(writer->L, -1);
  bool known = lua_rawget(writer->L, writer->changed) != LUA_TNIL;
  lua_pop(writer->L, 1);
  return known;
}

/* Pushes a table from each name or index in `container` to the value that counts for it. */
static lua_Integer push_members(lua_State *L, const struct json *container) {
  lua_Integer count = 0;
  lua_newtable(L);
  JSON_EACH_ITEM(item, container) {
    lua_pushlightuserdata(L, (void *)item);
    lua_rawseti(L, -2, ++count);
  }
  JSON_EACH_KEY(key, container) {
    decode_push_scalar(L, key);
    lua_pushvalue(L, -1);
    count += lua_rawget(L, -3) == LUA_TNIL;
    lua_pop(L, 1);
    lua_pushlightuserdata(L, (void *)(key + 1));
    lua_rawset(L, -3);
  }
  return count;
}

static const struct json *member_for(lua_State *L, int members, int key) {
  lua_pushvalue(L, key);
  lua_rawget(L, members);
  const struct json *member = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return member;
}

static bool equals_source(struct writer *writer, const struct json *origin);

static bool table_equals_source(struct writer *writer, const struct json *origin) {
  lua_State *L = writer->L;
  int table = lua_gettop(L);
  if (!lua_istable(L, table) || !lua_checkstack(L, STACK_PER_LEVEL) || has_changed(writer)) return false;
  lua_Integer left = push_members(L, origin);
  bool equal = true;
  for (lua_pushnil(L); equal && lua_next(L, table); lua_pop(L, 1), left--)
    equal = equals_source(writer, member_for(L, table + 1, -2));
  lua_settop(L, table);
  if (equal && !left) return true;
  lua_pushvalue(L, table);
  lua_pushboolean(L, true);
  lua_rawset(L, writer->changed);
  return false;
}

static bool equals_source(struct writer *writer, const struct json *origin) {
  lua_State *L = writer->L;
  if (!origin) return false;
  if (json_type(origin) >= JSON_ARRAY) {
    const struct json *own = decode_origin(L, -1);
    return (!own || json_type(own) == json_type(origin)) && table_equals_source(writer, origin);
  }
  decode_push_scalar(L, origin);
  bool equal = lua_rawequal(L, -1, -2);
  lua_pop(L, 1);
  return equal;
}

/* Writes the value on top as the member `key`, whose name has been written, and pops it. */
static bool write_member(struct writer *writer, struct text key, const struct json *origin) {
  const struct encoding *encoding = writer->encoding;
  bool near_top = writer->depth <= encoding->forgiving_depth;
  if (near_top && encoding->derived_keys && text_index_in(key, encoding->derived_keys) >= 0)
    origin = encoding->derived_from;
  struct text outer_key = writer->key;
  size_t start = writer->out->size;
  writer->key = key;
  bool written = write_top(writer, origin);
  writer->key = outer_key;
  lua_pop(writer->L, 1);
  if (written || !near_top) return written;
  buffer_resize(writer->out, start);
  buffer_add_string(writer->out, "null");
  return true;
}

static bool write_known_members(struct writer *writer, int table, const struct json *origin) {
  lua_State *L = writer->L;
  bool written = true;
  JSON_EACH_KEY(key, origin) {
    decode_push_scalar(L, key);
    lua_pushvalue(L, -1);
    if (written && member_for(L, table + 1, -1) == key + 1 && lua_rawget(L, table) != LUA_TNIL) {
      json_copy_key(writer->out, key);
      written = write_member(writer, stack_text(L, -2), key + 1);
    }
    lua_settop(L, table + 1);
  }
  return written;
}

static int in_order(const void *a, const void *b) {
  return text_compare(*(const struct text *)a, *(const struct text *)b);
}

static bool write_new_members(struct writer *writer, int table, bool has_origin) {
  lua_State *L = writer->L;
  struct text *names = NULL;
  size_t count = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING || (has_origin && member_for(L, table + 1, -2))) continue;
    names = memory_extend(names, count, sizeof *names);
    names[count++] = stack_text(L, -2);
  }
  if (count > 1) qsort(names, count, sizeof *names, in_order);
  bool written = true;
  for (size_t i = 0; written && i < count; i++) {
    if (!(written = has_room(writer, names[i].size))) break;
    json_write_separator(writer->out);
    json_write_string(writer->out, names[i]);
    buffer_add_byte(writer->out, ':');
    stack_push_text(L, names[i]);
    lua_rawget(L, table);
    written = write_member(writer, names[i], NULL);
  }
  free(names);
  return written;
}

static bool write_object(struct writer *writer, const struct json *origin) {
  int table = lua_gettop(writer->L);
  bool has_origin = json_type(origin) == JSON_OBJECT;
  if (has_origin) push_members(writer->L, origin);
  buffer_add_byte(writer->out, '{');
  bool written = write_known_members(writer, table, origin) && write_new_members(writer, table, has_origin);
  buffer_add_byte(writer->out, '}');
  lua_settop(writer->L, table);
  return written;
}

static bool write_list(struct writer *writer, lua_Integer count, const struct json *origin) {
  const struct json *item = json_first(origin, JSON_ARRAY);
  bool written = true;
  buffer_add_byte(writer->out, '[');
  for (lua_Integer index = 1; written && index <= count; index++) {
    json_write_separator(writer->out);
    lua_rawgeti(writer->L, -1, index);
    written = write_top(writer, item);
    lua_pop(writer->L, 1);
    if (item) item = json_next(origin, item);
  }
  buffer_add_byte(writer->out, ']');
  return written;
}

static bool write_table(struct writer *writer, const struct json *origin) {
  lua_State *L = writer->L;
  lua_Integer names = 0, others = 0, highest = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TSTRING) {
      names++;
      continue;
    }
    lua_Integer index = lua_isinteger(L, -2) && lua_tointeger(L, -2) > 0 ? lua_tointeger(L, -2) : LUA_MAXINTEGER;
    if (index > highest) highest = index;
    others++;
  }
  if (!names && highest == others && (others || json_type(origin) == JSON_ARRAY))
    return write_list(writer, others, origin);
  if (others) fail(writer, "must be a list without holes, ", "or have only strings as keys");
  return (!others || writer->depth <= writer->encoding->forgiving_depth) && write_object(writer, origin);
}

static bool write_nested(struct writer *writer, const struct json *origin) {
  if (writer->depth >= JSON_MAX_DEPTH + writer->encoding->forgiving_depth ||
      !lua_checkstack(writer->L, STACK_PER_LEVEL))
    return fail(writer, "holds itself, ", "or is nested more than 1,000 levels deep");
  writer->depth++;
  bool written = write_table(writer, origin);
  writer->depth--;
  return written;
}

static bool write_scalar(struct writer *writer) {
  lua_State *L = writer->L;
  int type = lua_type(L, -1);
  if (type == LUA_TSTRING && !has_room(writer, lua_rawlen(L, -1))) return false;
  if (type == LUA_TSTRING)
    json_write_string(writer->out, stack_text(L, -1));
  else if (lua_isinteger(L, -1))
    buffer_add_integer(writer->out, lua_tointeger(L, -1));
  else if (type == LUA_TNUMBER && isfinite(lua_tonumber(L, -1)))
    json_write_number(writer->out, lua_tonumber(L, -1));
  else if (type == LUA_TNUMBER)
    return fail(writer, "is not a finite number", ", so JSON cannot hold it");
  else if (type == LUA_TBOOLEAN)
    buffer_add_string(writer->out, lua_toboolean(L, -1) ? "true" : "false");
  else if (type == LUA_TNIL || (type == LUA_TLIGHTUSERDATA && !lua_touserdata(L, -1)))
    buffer_add_string(writer->out, "null");
  else
    return fail(writer, "cannot be written as JSON: it is a ", lua_typename(L, type));
  return true;
}

/* `origin` is the value that stood in this place. A table's own source comes first, and a scalar's second. */
static bool write_top(struct writer *writer, const struct json *origin) {
  bool is_table = lua_istable(writer->L, -1);
  const struct json *own = decode_origin(writer->L, -1);
  if (is_table && own) origin = own;
  const struct json *source = equals_source(writer, origin) ? origin : is_table ? NULL : own;
  if (!source) return (is_table ? write_nested(writer, origin) : write_scalar(writer)) && has_room(writer, 0);
  if (!has_room(writer, source->size)) return false;
  buffer_add(writer->out, json_source(source));
  return true;
}

bool encode_value(lua_State *L, int index, const struct encoding *encoding) {
  index = lua_absindex(L, index);
  luaL_checkstack(L, STACK_PER_LEVEL, NULL);
  /* A finalizer could change a table, or free a name, while it is being written. */
  bool collecting = vm_pause_collector(L);
  size_t start = encoding->out->size;
  lua_newtable(L);
  struct writer writer = {L, encoding, encoding->out, start + ENCODE_LARGEST_MEGABYTES * MEGABYTE,
                          .changed = lua_gettop(L)};
  lua_pushvalue(L, index);
  bool written = write_top(&writer, NULL);
  lua_pop(L, 2);
  vm_resume_collector(L, collecting);
  if (!written) buffer_resize(encoding->out, start);
  return written;
}

void encode_line(lua_State *L, int index, struct buffer *out) {
  struct buffer text = {0}, problem = {0};
  bool written = encode_value(L, index, &(struct encoding){.out = &text, .problem = &problem});
  /* Strings hold no raw line break, so any that there is comes from the layout of copied source. */
  struct text rest = buffer_text(&text), line;
  while (text_split(&rest, '\n', &line)) buffer_add(out, text_trim(line));
  buffer_free(&text);
  if (!written) stack_raise(L, &problem);
}
