/* Files in a container or on another machine. They are resources, unless they are mounted from this machine. */
#include "effects/analysis.h"
#include "os/path.h"

/* The innermost command, such as ssh or `docker run`, that leads to where `command` runs. */
static const struct shell_command *gateway_of(const struct shell_command *command) {
  const struct shell_command *gateway = command->parent;
  while (gateway && !gateway->subcommand->remote) gateway = gateway->parent;
  return gateway;
}

/* A file in a volume has no path here, so the effect is on the volume. */
static void add_on_volume(struct examination *examination, struct effect effect, struct text volume) {
  struct effect on_volume = {effect.kind, .resource = volume};
  if (effect.kind == EFFECT_WRITE) on_volume.kind = EFFECT_CHANGE;
  if (effect.kind == EFFECT_DELETE) on_volume.kind = text_is(effect.how, "move") ? EFFECT_CHANGE : EFFECT_DESTROY;
  add_effect(examination, on_volume);
}

static void add_here(struct examination *examination, struct effect effect, const struct mount *mount,
                     struct text below) {
  struct text folder = mount->here;
  if (mount->is_resource) {
    add_on_volume(examination, effect, folder);
    return;
  }
  struct shell_command *command = examination->command;
  struct shell_builder path = {.text = folder};
  shell_append(examination->arena, &path, TEXT("/"));
  shell_append(examination->arena, &path, below);
  command->remote = false;
  add_on_word(examination, effect, &(struct shell_word){.text = path.text, .glob = text_has_any(below, "*?[")}, folder);
  command->remote = true;
}

/* Returns whether all of `path` lies in a mount. */
static bool add_mounted(struct examination *examination, struct effect effect, const struct shell_command *gateway,
                        struct text path) {
  const struct shell_findings *findings = gateway->findings;
  bool is_all_mounted = false;
  shell_spend(examination->arena, findings->mounts.count);
  for (size_t i = 0; i < findings->mounts.count; i++) {
    const struct mount *mount = &findings->mounts.items[i];
    const char *below = path_inside(mount->inside.data, path.data);
    if (below) {
      is_all_mounted = true;
      add_here(examination, effect, mount, text_after(path, (size_t)(below - path.data)));
    } else if (effect.recursive && (path_inside(path.data, mount->inside.data) || text_starts_with(path, "/*"))) {
      add_here(examination, effect, mount, TEXT(""));
    }
  }
  return is_all_mounted;
}

void add_remote(struct examination *examination, struct effect effect, struct text word) {
  const struct shell_command *gateway = gateway_of(examination->command);
  if (text_starts_with(word, "/dev/") && effect.kind != EFFECT_DELETE &&
      text_among(word, "/dev/null /dev/stdout /dev/stderr"))
    return;
  struct text path = resolve_word(examination, examination->command->folder, word);
  if (!text_starts_with(path, "/")) path = word;
  if (gateway && !gateway->remote && text_starts_with(path, "/") && add_mounted(examination, effect, gateway, path))
    return;
  struct shell_builder resource = {.text = text_of(gateway ? gateway->subcommand->remote : "host")};
  shell_append(examination->arena, &resource, TEXT(":"));
  for (size_t i = 0; i < path.size; i++)
    shell_append(examination->arena, &resource, path.data[i] ? (struct text){path.data + i, 1} : TEXT("*"));
  effect.resource = resource.text;
  add_effect(examination, effect);
}
