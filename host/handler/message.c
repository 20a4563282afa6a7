#include "handler/message.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/stream.h"

#include <string.h>

/* The largest is a pack's job, with an event and its rewritten part. */
enum { LARGEST_MEGABYTES = 160, FIRST_READ = 2048 };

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

bool mailbox_send(const struct mailbox *mailbox, const struct message *message) {
  struct buffer bytes = {0};
  message_write(&bytes, message);
  bool sent = !file_write_all(mailbox->fd, buffer_text(&bytes));
  buffer_free(&bytes);
  return sent;
}

enum message_status mailbox_take(struct mailbox *mailbox, struct message *message) {
  struct text rest = text_after(buffer_text(&mailbox->bytes), mailbox->taken);
  enum message_status status = message_read(&rest, message);
  mailbox->taken = mailbox->bytes.size - rest.size;
  return status;
}

bool mailbox_fill(struct mailbox *mailbox) {
  struct buffer *bytes = &mailbox->bytes;
  if (mailbox->taken) memmove(bytes->data, bytes->data + mailbox->taken, bytes->size - mailbox->taken);
  buffer_resize(bytes, bytes->size - mailbox->taken);
  mailbox->taken = 0;
  char *room = buffer_reserve(bytes, FIRST_READ);
  size_t got;
  enum stream_status status = stream_read(mailbox->fd, room, bytes->capacity - bytes->size - 1, &got);
  buffer_resize(bytes, bytes->size + got);
  return status == STREAM_OK || status == STREAM_RETRY;
}

bool mailbox_receive(struct mailbox *mailbox, struct message *message) {
  enum message_status status;
  while ((status = mailbox_take(mailbox, message)) == MESSAGE_INCOMPLETE && mailbox_fill(mailbox)) continue;
  return status == MESSAGE_COMPLETE;
}
