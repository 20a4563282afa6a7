/* hook.hash: a fingerprint of some content, by xxHash. It shows a change, and is no defence against a forgery. */
#include "vm/bind/hash.h"

#include "vm/stack.h"

#define XXH_INLINE_ALL
#include <stdio.h>
#include <xxhash.h>

int hook_hash(lua_State *L) {
  struct text text = stack_check_text(L, 1);
  XXH128_hash_t hash = XXH3_128bits(text.data, text.size);
  char digits[2 * sizeof hash + 1];
  snprintf(digits, sizeof digits, "%016llx%016llx", (unsigned long long)hash.high64, (unsigned long long)hash.low64);
  lua_pushstring(L, digits);
  return 1;
}
