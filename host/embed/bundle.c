/* A build step: writes the C source of `embedded_files`.
 *
 *     bundle OUTPUT.c PATH...
 *
 * Files under lua/luahook/ are compiled, by the very Lua library that will load them. The rest are taken as they are.
 */
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MODULES "lua/luahook/"

/* The guard loads on every tool call, and names and line numbers are a quarter of its bytecode. */
#define STRIPPED "lua/luahook/guard"

static _Noreturn void fail(const char *subject, const char *cause) {
  fprintf(stderr, "bundle: %s: %s\n", subject, cause);
  exit(1);
}

static int write_bytes(lua_State *L, const void *bytes, size_t size, void *out) {
  (void)L;
  for (size_t i = 0; i < size; i++) fprintf(out, "%u,%s", ((const unsigned char *)bytes)[i], i % 32 ? "" : "\n");
  return 0;
}

static void push_file(lua_State *L, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) fail(path, "cannot be read");
  luaL_Buffer content;
  luaL_buffinit(L, &content);
  for (int byte; (byte = getc(file)) != EOF;) luaL_addchar(&content, (char)byte);
  luaL_pushresult(&content);
  fclose(file);
}

static void write_file(lua_State *L, const char *path, FILE *out) {
  push_file(L, path);
  size_t size;
  const char *content = lua_tolstring(L, -1, &size);
  if (strncmp(path, MODULES, strlen(MODULES)) != 0)
    write_bytes(L, content, size, out);
  else if (luaL_loadbuffer(L, content, size, lua_pushfstring(L, "=%s", path + strlen("lua/"))) == LUA_OK)
    lua_dump(L, write_bytes, out, strncmp(path, STRIPPED, strlen(STRIPPED)) == 0);
  else
    fail(path, lua_tostring(L, -1));
  lua_settop(L, 0);
}

int main(int argc, char **argv) {
  FILE *out = argc > 2 ? fopen(argv[1], "w") : NULL;
  if (!out) fail("usage", "bundle OUTPUT.c PATH...");
  lua_State *L = luaL_newstate();
  fputs("#include \"embed/embedded.h\"\n", out);
  for (int i = 2; i < argc; i++) {
    fprintf(out, "static const unsigned char file%d[] = {", i);
    write_file(L, argv[i], out);
    fputs("0};\n", out);
  }
  fputs("const struct embedded embedded_files[] = {\n", out);
  for (int i = 2; i < argc; i++) fprintf(out, "{\"%s\", file%d, sizeof file%d - 1},\n", argv[i], i, i);
  fputs("{0, 0, 0}};\n", out);
  lua_close(L);
  return fclose(out) != 0;
}
