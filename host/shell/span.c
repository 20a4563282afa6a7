#include "shell/span.h"

bool shell_is_slice(struct text slice, struct text text) {
  uintptr_t start = (uintptr_t)slice.data, text_start = (uintptr_t)text.data;
  return slice.size && start >= text_start && start + slice.size <= text_start + text.size;
}

/* The last piece that starts at or before `offset`. */
static const struct shell_piece *piece_at(const struct shell_word *word, size_t offset) {
  size_t low = 0, high = word->pieces.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (word->pieces.items[middle].offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? &word->pieces.items[low - 1] : NULL;
}

bool shell_locate(const struct shell_script *script, const struct shell_word *source, struct text *written,
                  shell_quoting_visitor *visit, void *context) {
  while (source && shell_is_slice(*written, source->text)) {
    if (source == &script->source) return true;
    size_t offset = (size_t)(written->data - source->text.data);
    const struct shell_piece *piece = piece_at(source, offset);
    if (!piece || offset + written->size > piece->offset + piece->origin.size) return false;
    if (visit) visit(piece->quoting, context);
    written->data = piece->origin.data + (offset - piece->offset);
    source = piece->source;
  }
  return false;
}
