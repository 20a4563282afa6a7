#include "dispatch/message.h"

#include "base/memory.h"

#include <string.h>

enum { LARGEST_MEGABYTES = 80 };

struct message_header message_header(const struct message *message) {
  return (struct message_header){message->kind, (uint32_t)message->handler, message->text.size, message->number};
}

void message_write(struct buffer *out, const struct message *message) {
  struct message_header header = message_header(message);
  buffer_add(out, (struct text){(const char *)&header, sizeof header});
  buffer_add(out, message->text);
}

enum message_status message_read(struct text *bytes, struct message *message) {
  struct message_header header;
  if (bytes->size < sizeof header) return MESSAGE_INCOMPLETE;
  memcpy(&header, bytes->data, sizeof header);
  if (header.kind >= MESSAGE_KINDS || header.size > LARGEST_MEGABYTES * MEGABYTE) return MESSAGE_INVALID;
  if (bytes->size - sizeof header < header.size) return MESSAGE_INCOMPLETE;
  *message = (struct message){header.kind, header.handler, header.number, {bytes->data + sizeof header, header.size}};
  *bytes = text_after(*bytes, sizeof header + header.size);
  return MESSAGE_COMPLETE;
}
