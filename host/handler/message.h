/* What a worker tells the supervisor as it goes, so that nothing is lost when it is killed. */
#pragma once

#include "base/buffer.h"

enum message_kind {
  MESSAGE_LOADING,  /* number: the deadline for that */
  MESSAGE_LOADED,   /* text: the handler's keys as JSON, or nothing; number: the line where `run` starts */
  MESSAGE_SKIPPED,  /* text: why it does not apply to this call */
  MESSAGE_RUNNING,  /* number: the deadline for that */
  MESSAGE_REPLIED,  /* text: what one call of `run` returned, as JSON, or nothing */
  MESSAGE_JUDGING,  /* number: the part of the call that the next reply is about */
  MESSAGE_LEFT,     /* number: a part of the call that it does not approve; text: why, or nothing */
  MESSAGE_CHILD,    /* number: the process group that `hook.run` waits for, or 0 */
  MESSAGE_PRINTED,  /* text: its output */
  MESSAGE_WARNED,   /* text: something that a helper wants the user to know */
  MESSAGE_FAILED,   /* text: the cause; number: the line, or 0 */
  MESSAGE_REJECTED, /* text: what is wrong with a key or field, which it quotes */
  MESSAGE_OVERDUE,  /* it is out of time; number: the line, or 0 */
  MESSAGE_SPENT,    /* number: microseconds spent on it */
  MESSAGE_COUNTED,  /* number: instructions executed since the last such message */
  MESSAGE_FINISHED,
  MESSAGE_DONE, /* the worker has done all that its job's scope asks */
  MESSAGE_KINDS,
};

struct message {
  enum message_kind kind;
  size_t handler;
  int64_t number;
  struct text text;
};

/* The fixed part, which the text follows. */
struct message_header {
  uint32_t kind, handler;
  uint64_t size;
  int64_t number;
};

enum message_status { MESSAGE_INCOMPLETE, MESSAGE_COMPLETE, MESSAGE_INVALID };

struct message_header message_header(const struct message *message);
void message_write(struct buffer *out, const struct message *message);

/* Takes one message off `bytes`, which nothing vouches for. Its text points into them. */
enum message_status message_read(struct text *bytes, struct message *message);

/* One end of an exchange of messages. */
struct mailbox {
  int fd;
  struct buffer bytes;
  size_t taken;
};

bool mailbox_send(const struct mailbox *mailbox, const struct message *message);

/* Reads once. False when the other end has hung up. */
bool mailbox_fill(struct mailbox *mailbox);

/* The next message among what has been read. Its text lasts until the next read. */
enum message_status mailbox_take(struct mailbox *mailbox, struct message *message);

/* Waits for the next message. False once the other end has hung up or sent nonsense. */
bool mailbox_receive(struct mailbox *mailbox, struct message *message);
