/* The effects of a tool call, from the table of tools. */
#include "effects/effects.h"
#include "os/folder.h"
#include "os/path.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>

static void add_unknown_tool(struct effects *effects, const struct call *call, const char *how, const char *reason) {
  effects_append(effects,
                 (struct effect){EFFECT_UNKNOWN, text_of(how), .word = text_of(call->tool), .reason = text_of(reason)});
}

static bool has_run(const struct call *call) {
  return json_get(call->event, "tool_response") || json_get(call->event, "error");
}

static void add_script(struct effects *effects, const struct call *call, const struct tool_use *use,
                       const struct effects_source *source) {
  if (use->language != TOOL_BASH || !use->script) {
    add_unknown_tool(effects, call, "syntax", "is given text that luahook cannot read");
    return;
  }
  struct buffer text = {0};
  json_add_text(&text, use->script);
  if (has_run(call))
    effects_of_finished_shell(effects, buffer_text(&text), call->cwd, source);
  else
    effects_of_shell(effects, buffer_text(&text), call->cwd, source);
}

/* The `names` of a search whose glob picks files by their names alone, or NULL. */
static const struct json *names_field(struct text glob) {
  while (text_starts_with(glob, "**/")) glob = text_after(glob, strlen("**/"));
  if (text_has_any(glob, "/")) return NULL;
  struct buffer object = {0};
  buffer_add_string(&object, "{\"names\":[");
  json_write_string(&object, glob);
  buffer_add_string(&object, "]}");
  return json_parse(buffer_text(&object), NULL);
}

/* After a link, `..` leads up from the link's target. */
static const char *folded_path(const char *path, bool sees_disk) {
  return sees_disk && strstr(path, "/..") ? path_real(path) : path_resolve("/", path);
}

static void add_path(struct effects *effects, const struct call *call, const struct tool_use *use,
                     const struct tool_path *touched, bool sees_disk) {
  struct effect effect = {.path = text_of(folded_path(touched->path, sees_disk))};
  effect.recursive = touched->recursive && !(sees_disk && entry_is_any_file(effect.path.data));
  if (effect.recursive && touched->glob) {
    effect.partial = true;
    effect.pattern = text_of(path_child(effect.path.data, touched->glob));
    effect.fields = names_field(text_of(touched->glob));
  }
  if (touched->access & (TOOL_LISTS | TOOL_READS)) {
    effect.kind = EFFECT_READ;
    effect.how = use->sends ? TEXT("copy") : TEXT("");
    if (!(touched->access & TOOL_READS)) effect.how = TEXT("names");
    effect.listing = !(touched->access & TOOL_READS);
    effects_append(effects, effect);
    effect.listing = false;
  }
  if (touched->access & (TOOL_WRITES | TOOL_DELETES)) {
    effect.kind = touched->access & TOOL_DELETES ? EFFECT_DELETE : EFFECT_WRITE;
    effect.how = strcmp(call->tool, "Write") == 0 ? TEXT("replace") : TEXT("");
    effects_append(effects, effect);
  }
  if (!touched->access) {
    effect.kind = EFFECT_UNKNOWN;
    effect.how = TEXT("tool");
    effect.word = text_of(call->tool);
    effect.reason = TEXT("is given this path, and luahook does not know what it does there");
    effects_append(effects, effect);
  }
}

void effects_of_call(struct effects *effects, struct call *call, const struct json *input,
                     const struct effects_source *source) {
  if (!json_get(call->event, "tool_name") && !input) return;
  struct tool_use use = tool_use_of(call->tool, input, call->cwd);
  if (use.language) add_script(effects, call, &use, source);
  for (size_t i = 0; i < use.path_count; i++) add_path(effects, call, &use, &use.paths[i], source->sees_disk);
  if (use.sends) effects_append(effects, (struct effect){EFFECT_SEND, .resource = TEXT("network:*")});
  if (use.destroys) effects_append(effects, (struct effect){EFFECT_DESTROY, .resource = text_of(use.destroys)});
  if (use.unsandboxed) add_unknown_tool(effects, call, "tool", "asks for more than the client's sandbox allows");
  if (!use.complete && !use.language) add_unknown_tool(effects, call, "tool", "may do more than luahook knows of");
  tool_use_free(&use);
}
