/* luahook.native.packs: what installing a pack needs of the host. */
#include "base/memory.h"
#include "directory/config.h"
#include "directory/grants.h"
#include "directory/pack.h"
#include "manage/natives.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/platform.h"
#include "vm/decode.h"
#include "vm/stack.h"

static int packs_parse_manifest(lua_State *L) {
  struct buffer content = {0}, problem = {0};
  buffer_add(&content, stack_check_text(L, 1));
  const struct json *manifest = config_parse(&content, manifest_members, PACK_MANIFEST, &problem);
  if (!manifest) return stack_failure(L, PACK_MANIFEST, problem.data);
  decode_push(L, manifest);
  return 1;
}

static int packs_reply_grants(lua_State *L) {
  lua_newtable(L);
  for (enum field field = 0; field < FIELD_COUNT; field++)
    if (grants_needed_for(field))
      stack_set_string(L, fields[field].name, grants_needed_for(field));
    else
      stack_set_boolean(L, fields[field].name, false);
  return 1;
}

static int packs_default_limits(lua_State *L) {
  struct limits limits = directory_limits(&(struct directory){0}, event_type_for(stack_check_string(L, 1)));
  lua_newtable(L);
  stack_set_integer(L, "seconds", limits.time / SECOND);
  stack_set_integer(L, "instructions", limits.instructions);
  stack_set_integer(L, "memory", (lua_Integer)(limits.memory / MEGABYTE));
  stack_set_integer(L, "max_blocks", DEFAULT_MAX_BLOCKS);
  return 1;
}

static int packs_exchange(lua_State *L) {
  lua_pushboolean(L, platform_exchange(stack_check_string(L, 1), stack_check_string(L, 2)));
  return 1;
}

static int packs_copy_owner(lua_State *L) {
  const char *from = stack_check_string(L, 1), *to = stack_check_string(L, 2);
  lua_pushboolean(L, !file_copy_owner(from, to));
  return 1;
}

static int packs_platform(lua_State *L) {
  stack_push_owned(L, environment_machine());
  return 1;
}

int open_packs(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"parse_manifest", packs_parse_manifest},
      {"reply_grants", packs_reply_grants},
      {"default_limits", packs_default_limits},
      {"exchange", packs_exchange},
      {"copy_owner", packs_copy_owner},
      {"platform", packs_platform},
      {0},
  };
  luaL_newlib(L, functions);
  return 1;
}
