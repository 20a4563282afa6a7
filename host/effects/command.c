/* The effects of one command: those of the shell around it, and then those of its program. */
#include "effects/analysis.h"
#include "shell/options.h"

#include <string.h>

/* A program in one of these folders is taken to be the one that its description is about. */
static const char SYSTEM_FOLDERS[] = "/bin/ /sbin/ /usr/bin/ /usr/sbin/ /usr/local/bin/ /opt/homebrew/bin/";

/* The description that stands in for those which are missing. */
#define UNDESCRIBED TEXT("(undescribed)")

static bool is_socket(struct text path) {
  return text_starts_with(path, "/dev/tcp/") || text_starts_with(path, "/dev/udp/");
}

static bool is_standard_output(const struct shell_redirect *redirect) {
  return !redirect->descriptor.size || text_number(redirect->descriptor) == 1;
}

static void examine_redirect(struct examination *examination, const struct shell_redirect *redirect) {
  const struct shell_command *command = examination->command;
  const struct shell_word *target = &redirect->target;
  if (!redirect->reads_file && !redirect->writes_file) return;
  if (is_socket(target->text)) {
    struct shell_word address = {.text = text_after(target->text, strlen("/dev/tcp/"))};
    add_phrases(examination, TEXT("send network:{}"), &address, false);
    return;
  }
  if (redirect->reads_file) add_on_word(examination, (struct effect){EFFECT_READ}, target, command->shell_folder);
  if (!redirect->writes_file) return;
  bool appends = strstr(redirect->symbol, ">>") != NULL;
  struct effect write = {EFFECT_WRITE, appends ? TEXT("append") : TEXT("replace")};
  if (redirect->reads_file) write.how = TEXT("");
  add_on_word(examination, write, target, command->shell_folder);
  if (appends || redirect->reads_file || !is_standard_output(redirect) || command->remote) return;
  struct text path = resolve_word(examination, command->shell_folder, target->text);
  note_changed(examination, path, printed_by(examination->walker, command));
}

static void examine_tee(struct examination *examination) {
  const struct shell_command *command = examination->command;
  if (command->options.count || command->remote) return;
  for (size_t i = 0; i < command->operands.count; i++)
    note_changed(examination, resolve_word(examination, command->folder, shell_operand(command, i)->text),
                 command->input);
}

static bool is_outside_system_folders(const struct shell_command *command) {
  struct text path = command->words.items[0].text;
  size_t folder_size = path.size;
  while (folder_size && path.data[folder_size - 1] != '/') folder_size--;
  return folder_size && !text_among(text_until(path, folder_size), SYSTEM_FOLDERS);
}

static bool only_asks_for_help(const struct shell_command *command) {
  bool is_bashs_own = command->known->role >= ROLE_CD && command->known->role <= ROLE_EXIT;
  return command->words.count == 2 && text_among(command->words.items[1].text, "--help --version") && !is_bashs_own;
}

static bool is_fork_bomb(const struct shell_command *command) {
  return command->recursive && command->background && command->stages > 1;
}

/* It may wrap a command that is described, or say plainly that it destroys something. */
static void guess_at(struct examination *examination) {
  const struct effects_source *source = examination->analysis->source;
  const struct shell_program *stand_in = source->find_program(UNDESCRIBED);
  if (examination->command->words.count > 1 && !examination->command->guessed)
    source->inspect(examination, stand_in, json_get(stand_in->description, "inspect"));
}

static bool has_undescribed_subcommand(const struct shell_command *command) {
  const struct shell_findings *findings = command->findings;
  for (size_t i = 0; i < findings->effects.count; i++) {
    const struct effect *effect = &findings->effects.items[i];
    if (effect->kind == EFFECT_UNKNOWN && text_is(effect->how, "subcommand")) return true;
  }
  return false;
}

static void examine_program(struct examination *examination) {
  const struct shell_command *command = examination->command;
  struct text first = command->words.items[0].text;
  if (!command->program.size) {
    add_unknown(examination, command->unseen ? "text" : "word", first, "is known only at run time");
    return;
  }
  if (is_fork_bomb(command)) add_phrases(examination, TEXT("destroy:fork-bomb system:processes"), NULL, false);
  if (command->calls_function && !command->known->name) return;
  bool is_own_file = is_outside_system_folders(command);
  if (is_own_file)
    follow_program_file(examination);
  else
    add_program_from_project(examination);
  if (!command->known->name) {
    if (!is_own_file) add_unknown(examination, "program", first, "is a program that luahook has no description of");
    guess_at(examination);
    return;
  }
  if (only_asks_for_help(command)) return;
  apply_description(examination);
  examine_words(examination);
  if (has_undescribed_subcommand(command)) guess_at(examination);
  if (command->known->role == ROLE_TEE) examine_tee(examination);
  if (command->known->role == ROLE_SHELL || command->known->role == ROLE_SOURCE) follow_script_operand(examination);
}

void examine_command(struct examination *examination) {
  const struct shell_command *command = examination->command;
  for (size_t i = 0; i < command->doubts.count; i++)
    add_unknown(examination, "text", command->doubts.items[i].written, command->doubts.items[i].reason);
  examine_variables(examination);
  /* A wrapped command shares the redirections of its wrapper. */
  for (size_t i = 0; !command->wrapped && i < command->redirects.count; i++)
    examine_redirect(examination, &command->redirects.items[i]);
  if (command->words.count) examine_program(examination);
}
