/* What the files of this folder share while they examine shell text. The walker lists each command, and each gets its
 * effects at that moment, so that a later command can use what an earlier one wrote or printed. */
#pragma once

#include "effects/effects.h"
#include "effects/phrase.h"
#include "shell/walker.h"

enum printed { PRINTS_TEXT, PRINTS_PATHS, PRINTS_LINES };

struct mount {
  struct text here, inside;
  bool is_resource; /* `here` is no path, but something like a volume. */
};

/* What has been found out about one command. */
struct shell_findings {
  struct effect_list effects;
  enum printed prints;
  struct {
    struct mount *items;
    size_t count;
  } mounts;
};

/* A file or folder that an earlier command of the call has changed. */
struct changed_file {
  struct text path;
  const struct shell_word *content; /* NULL where it is not known. */
  size_t earlier_in_bucket;         /* The place of another change in the list, counted from 1, or 0. */
};

/* One shell text. */
struct analysis {
  const struct effects_source *source;
  struct {
    struct changed_file *items;
    size_t count;
  } changed;
  size_t *buckets, bucket_count; /* By the hash of a path: the place of the latest change, counted from 1. */
  size_t files_left, bytes_left, names_left; /* To read, and to look at for globs. */
  int open_scripts;
  bool may_have_closed_folders; /* An earlier command has changed permissions, or has run code that was not read. */
};

struct texts {
  struct text *items;
  size_t count;
};

/* What is known about one of a command's words. */
struct word_notes {
  bool expanded, too_wide; /* For a glob: whether `matches` has been filled in, and whether that was given up. */
  struct texts matches;    /* As the shell would pass them. */
  bool after_dashes;
  bool is_text;    /* The program does not take it for a file. */
  bool takes_many; /* Its place may hold any number of words. */
};

/* One command, while it is examined. */
struct examination {
  struct analysis *analysis;
  struct walker *walker;
  struct shell_arena *arena;
  struct shell_command *command;
  struct word_notes *notes;  /* By word. */
  const struct json *fields; /* For the effects that are being added. */
  bool inert;
  size_t earlier_changes; /* How many of the changed files were changed before this command. */
};

/* command.c */

void examine_command(struct examination *examination);

/* operands.c */

/* Adds what the command's description says. */
void apply_description(struct examination *examination);

/* words.c */

/* Adds `unknown` for each word that could turn out to be an option, or several words, and for each risky variable. */
void examine_words(struct examination *examination);
void examine_variables(struct examination *examination);

/* Adds `unknown` where a glob may give other words than the files that it matches now. */
void examine_matches(struct examination *examination, const struct shell_word *word);

/* findings.c */

void add_effect(struct examination *examination, struct effect effect);
void add_unknown(struct examination *examination, const char *how, struct text word, const char *reason);

/* Whether the command's files are on this machine, and may be looked at. */
bool sees_disk(const struct examination *examination);

struct text keep_text(struct shell_arena *arena, struct text text);

/* paths.c */

/* Adds `effect` for the files that `word` names, as seen from `folder`. */
void add_on_word(struct examination *examination, struct effect effect, const struct shell_word *word,
                 struct text folder);

/* `word` as an absolute path that a NUL byte follows. It may hold unknown parts. */
struct text resolve_word(struct examination *examination, struct text folder, struct text word);

/* target.c */

/* Adds the effects that a description has written. `word` is the operand or value that they are about, or NULL. */
void add_phrases(struct examination *examination, struct text phrases, const struct shell_word *word, bool recursive);

/* The two steps of that for one phrase, for callers that fill in more of the effect. */
struct effect effect_of(const struct phrase *phrase, bool recursive);
void add_phrase(struct examination *examination, const struct phrase *phrase, struct effect effect,
                const struct shell_word *word);

/* transfer.c */

/* Adds the effects of copying or moving `source` to `destination`, which `into` may make a place inside it. */
void add_transfer(struct examination *examination, struct text source_phrases, const struct shell_word *source,
                  struct text destination_phrases, const struct shell_word *destination, bool recursive, bool many);

/* globs.c */

/* Its place in `glob`, or the size of a glob that has none. */
size_t first_wildcard(struct text glob);

/* The notes on a glob, with its matches filled in. */
struct word_notes *expand_glob(struct examination *examination, const struct shell_word *word);

/* The notes on one of the command's own words, or NULL for any other word. */
struct word_notes *notes_on(const struct examination *examination, const struct shell_word *word);

/* search_path.c */

/* Adds a `run` effect where PATH leads the shell to a file of the project, or of the folder that it is in. */
void add_program_from_project(struct examination *examination);

/* remote.c */

/* Adds an effect on a file of a container or another machine. */
void add_remote(struct examination *examination, struct effect effect, struct text word);

/* scripts.c */

void note_changed(struct examination *examination, struct text path, const struct shell_word *content);
bool was_changed(const struct examination *examination, struct text path);

/* The text that the call would find in this machine's file at this point. False where that cannot be known. */
bool read_script_file(struct examination *examination, struct text path, struct text *content);

/* How text is run. */
struct launching {
  struct text script, how; /* The file that it came from, if any, and the `how` of the `run` effect for that. */
  const struct shell_word *name, *folder;
  struct shell_words arguments;
  bool same_shell, guessed;
  bool incomplete; /* The script may do more than the text. */
  bool piped;      /* Its input is what the command prints. */
};

void launch_text(struct examination *examination, struct text text, const struct launching *launching);
void launch_words(struct examination *examination, struct shell_words words, const struct launching *launching);

/* Follows the script that a shell is given, or that the command's first word names. */
void follow_script_operand(struct examination *examination);
void follow_program_file(struct examination *examination);
