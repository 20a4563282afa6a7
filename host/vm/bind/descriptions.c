#include "vm/bind/descriptions.h"

#include "base/memory.h"
#include "effects/check.h"
#include "os/path.h"
#include "shell/options.h"
#include "vm/bind/effects.h"
#include "vm/bind/modules.h"
#include "vm/bind/reports.h"
#include "vm/bind/shell.h"
#include "vm/stack.h"
#include "vm/vm.h"
#include "json/scan.h"

#include <stdlib.h>
#include <string.h>

#define OWN_FOLDER "programs"

/* A description in the scripts directory. */
struct own_description {
  const char *file;
  bool loaded;
  const struct shell_program *program; /* NULL where it is broken. */
};

/* They are for one scripts directory. Only a management command goes on to another. */
static struct descriptions {
  const struct directory *directory;
  struct vm *asking; /* The handler's, whose limits hold. */
  struct vm vm;
  bool listed;
  struct names own_files;
  struct own_description *own;
  struct buffer problem;
} descriptions;

static int open_environment(lua_State *L) {
  environment_open(L);
  return 0;
}

/* Calls `function` in the descriptions' state. The first error stands, since the effects are then incomplete. */
static bool protect(const char *file, lua_CFunction function, void *context) {
  struct vm *vm = &descriptions.vm;
  const struct vm *asking = descriptions.asking;
  struct buffer problem = {0};
  if (!vm->L) {
    *vm = (struct vm){.owner = asking->owner, .directory = asking->directory, .call = asking->call};
    vm_open(vm);
    vm_limit(vm, asking->limits, asking->deadline);
    vm_protect(vm, open_environment, NULL, &problem);
  }
  vm->script = NULL;
  bool done = vm_protect(vm, function, context, &problem);
  if (!done && !descriptions.problem.size) {
    bool names_file = text_contains(buffer_text(&problem), path_name(file));
    buffer_format(&descriptions.problem, "%s%s%s", names_file ? "" : file, names_file ? "" : ": ", problem.data);
  }
  buffer_free(&problem);
  return done;
}

static void load_own_file(lua_State *L, const char *file) {
  struct buffer source = {0};
  const char *problem = directory_read(vm_of(L)->directory, file, &source);
  int status = problem ? LUA_OK : vm_load(L, buffer_text(&source), file);
  buffer_free(&source);
  if (problem) luaL_error(L, "%s", problem);
  if (status != LUA_OK) lua_error(L);
}

/* Pushes what the description's file returns. It is run once. */
static void push_description(lua_State *L, const char *file) {
  if (lua_getfield(L, LUA_REGISTRYINDEX, file) != LUA_TNIL) return;
  lua_pop(L, 1);
  const struct embedded *built_in = embedded_find(&embedded_files, text_of(file));
  if (built_in)
    modules_load_embedded(L, built_in);
  else
    load_own_file(L, file);
  lua_call(L, 0, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, file);
}

static struct text program_name_of(const char *file) {
  struct text name = text_of(path_name(file));
  return (struct text){name.data, name.size - strlen(".lua")};
}

static int compile_own(lua_State *L) {
  struct own_description *own = lua_touserdata(L, 1);
  char *name = text_copy(program_name_of(own->file));
  modules_require(L, "luahook.describe.compile");
  push_description(L, own->file);
  lua_pushstring(L, name);
  lua_pushstring(L, own->file);
  lua_call(L, 3, 1);
  struct buffer problem = {0};
  const struct json *description = json_parse_copy(stack_text(L, -1), NULL);
  if (!description)
    return luaL_error(L, "it holds a value that is no string, whole number, boolean, table or function");
  if (!description_check(description, false, &problem)) return stack_raise(L, &problem);
  own->program = shell_program_read(name, description);
  return 0;
}

static bool is_description_file(const char *name) {
  return strlen(name) > strlen(".lua") && text_ends_with_ignoring_case(text_of(name), ".lua");
}

static void list_own(void) {
  const struct directory *directory = descriptions.asking->directory;
  descriptions.listed = true;
  if (!directory || directory->is_pack || !directory_has(directory, OWN_FOLDER)) return;
  struct names *files = &descriptions.own_files;
  names_in_folder(directory->root, OWN_FOLDER, files);
  descriptions.own = memory_zeroed(files->count + 1, sizeof *descriptions.own);
  for (size_t i = 0; i < files->count; i++)
    if (is_description_file(files->items[i])) descriptions.own[i].file = path_child(OWN_FOLDER, files->items[i]);
}

static const struct shell_program *load_own(struct own_description *own) {
  if (!own->loaded) {
    own->loaded = true;
    protect(own->file, compile_own, own);
  }
  return own->program;
}

static const struct shell_program *find_program(struct text name) {
  if (!descriptions.listed) list_own();
  for (size_t i = 0; i < descriptions.own_files.count; i++) {
    struct own_description *own = &descriptions.own[i];
    if (own->file && text_equal_ignoring_case(program_name_of(own->file), name)) return load_own(own);
  }
  return shell_built_in_program(name);
}

/* One call of an `inspect` function. */
struct inspecting {
  struct examination *examination;
  const char *file;
  const struct json *inspect;
  const struct report *reports;
};

static struct inspecting *inspecting_now;

static int host_read_file(lua_State *L) {
  struct text word = stack_check_text(L, 1), content;
  if (!inspecting_now || !inspection_read_file(inspecting_now->examination, word, &content)) return 0;
  stack_push_text(L, content);
  return 1;
}

static int host_list_folders(lua_State *L) {
  struct text path = stack_check_text(L, 1);
  struct buffer names = {0};
  if (inspecting_now && text_known(path)) inspection_list_folders(inspecting_now->examination, path.data, &names);
  stack_push_buffer(L, &names);
  return 1;
}

static int host_describes(lua_State *L) {
  struct text name = stack_check_text(L, 1);
  bool is_own = false;
  for (size_t i = 0; i < descriptions.own_files.count; i++)
    is_own |= descriptions.own[i].file && text_equal_ignoring_case(program_name_of(descriptions.own[i].file), name);
  lua_pushboolean(L, is_own || shell_program_named(shell_built_in_program, name)->name);
  return 1;
}

static void push_function(lua_State *L, const struct inspecting *inspecting) {
  struct buffer scratch = {0};
  struct text route = json_text(json_get(inspecting->inspect, "route"), &scratch);
  push_description(L, inspecting->file);
  for (struct text key; text_split(&route, '\t', &key);) {
    stack_push_text(L, key);
    lua_gettable(L, -2);
    lua_remove(L, -2);
  }
  buffer_free(&scratch);
}

/* The table of a command is kept by its address, and addresses are never reused, so one script stands for all. */
static void push_inspected(lua_State *L, const struct examination *examination) {
  static const char key;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) == LUA_TNIL) {
    lua_pop(L, 1);
    shell_push_script(L, NULL);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
  }
  ((struct parsed_script *)lua_touserdata(L, -1))->script = examination->walker->script;
  shell_push_command(L, -1, examination->command);
  lua_remove(L, -2);
}

static void push_arguments(lua_State *L, const struct shell_command *command) {
  lua_createtable(L, (int)(command->operands.count - command->subcommand_words), 0);
  for (size_t i = command->subcommand_words; i < command->operands.count; i++) {
    stack_push_text(L, shell_operand(command, i)->text);
    lua_rawseti(L, -2, (lua_Integer)(i - command->subcommand_words) + 1);
  }
}

static int call_inspect(lua_State *L) {
  static const luaL_Reg host[] = {
      {"read_file", host_read_file}, {"list_folders", host_list_folders}, {"describes", host_describes}, {0}};
  struct inspecting *inspecting = lua_touserdata(L, 1);
  modules_require(L, "luahook.describe.inspection");
  push_function(L, inspecting);
  push_inspected(L, inspecting->examination);
  push_arguments(L, inspecting->examination->command);
  luaL_newlib(L, host);
  lua_call(L, 4, 1);
  inspecting->reports = reports_read(L);
  return 0;
}

static void inspect(struct examination *examination, const struct shell_program *program, const struct json *function) {
  while (program->parent) program = program->parent;
  struct text file = json_plain_text(json_get(program->description, "file"));
  struct inspecting inspecting = {examination, keep_text(examination->arena, file).data, function};
  inspecting_now = &inspecting;
  bool done = protect(inspecting.file, call_inspect, &inspecting);
  inspecting_now = NULL;
  struct buffer problem = {0};
  if (!done || reports_apply(examination, inspecting.reports, &problem) || descriptions.problem.size) return;
  buffer_format(&descriptions.problem, "%s: %s", inspecting.file, problem.data);
}

const struct effects_source *descriptions_for(lua_State *L) {
  /* A description's function may parse text itself. It cannot load another file while it runs. */
  static const struct effects_source nested = {shell_built_in_program};
  static struct effects_source source = {find_program, inspect};
  if (vm_of(L) == &descriptions.vm) return &nested;
  if (descriptions.directory != vm_of(L)->directory) descriptions = (struct descriptions){vm_of(L)->directory};
  descriptions.asking = vm_of(L);
  source.dialect = vm_of(L)->call->dialect;
  source.sees_disk = !vm_is_confined(L);
  source.project = source.sees_disk ? call_project(vm_of(L)->call) : NULL;
  return &source;
}

void descriptions_raise_problem(lua_State *L) {
  if (!descriptions.problem.size || vm_of(L) == &descriptions.vm) return;
  luaL_error(L, "a description of a program is broken: %s", descriptions.problem.data);
}

void descriptions_push_problems(lua_State *L) {
  descriptions_for(L);
  if (!descriptions.listed) list_own();
  lua_newtable(L);
  for (size_t i = 0; i < descriptions.own_files.count; i++) {
    if (!descriptions.own[i].file || load_own(&descriptions.own[i])) continue;
    stack_push_buffer(L, &descriptions.problem);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
}

/* Returns the JSON of each built-in description by each of its names. */
static int descriptions_built_in(lua_State *L) {
  lua_createtable(L, 0, (int)embedded_descriptions.count);
  for (size_t i = 0; i < embedded_descriptions.count; i++) {
    stack_push_text(L, embedded_text(&embedded_descriptions.files[i]));
    lua_setfield(L, -2, embedded_descriptions.files[i].path);
  }
  return 1;
}

/* Takes the JSON of a built-in description, and returns what is wrong with it, or nothing. */
static int descriptions_problem(lua_State *L) {
  struct buffer problem = {0};
  struct json *description = json_parse(stack_check_text(L, 1), &problem);
  if (description) description_check(description, true, &problem);
  free(description);
  if (!problem.size) return 0;
  stack_push_buffer(L, &problem);
  return 1;
}

/* The effects of any shell text in any folder, for tools that go through many. What it takes is never freed. */
static int descriptions_effects(lua_State *L) {
  struct text text = stack_check_text(L, 1);
  struct effects *effects = memory_zeroed(1, sizeof *effects);
  text.data = text_copy(text);
  effects_of_shell(effects, text, text_copy(text_of(stack_check_string(L, 2))), descriptions_for(L));
  descriptions_raise_problem(L);
  effects_push(L, effects);
  return 1;
}

int open_descriptions(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"built_in", descriptions_built_in}, {"problem", descriptions_problem}, {"effects", descriptions_effects}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
