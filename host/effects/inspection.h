/* What the `inspect` function of a description can ask and report. Each text is copied. */
#pragma once

#include "effects/analysis.h"

/* The command's own word with this text, so that a glob stays one, or else a new word. */
const struct shell_word *inspection_word(struct examination *examination, struct text text);

/* `word` and `further`, the fields for the effects, may be NULL. False adds what is wrong with a phrase to `problem`.
 */
bool inspection_add(struct examination *examination, struct text phrases, const struct shell_word *word,
                    const struct json *further, struct buffer *problem);

/* Unlike the rest, this never jumps out of the walk, so Lua may call it. */
bool inspection_read_file(struct examination *examination, struct text word, struct text *content);

/* Adds the name of each folder in a folder, and a NUL byte after it. Lua may call this too. */
void inspection_list_folders(struct examination *examination, const char *path, struct buffer *names);

void inspection_unknown(struct examination *examination, struct text reason, struct text word);
void inspection_mount(struct examination *examination, struct text word, struct text inside);
