/* An answer in the making. */
#pragma once

#include "answer/budget.h"
#include "answer/notes.h"
#include "handler/job.h"
#include "protocol/answer.h"

struct merging {
  const struct directory *directory;
  struct call *call;
  struct answer *answer;
  struct budget context, messages;
  struct notes notes;
  size_t failures;
  const struct directory *blocking_pack; /* the latest whose block was counted, and how that went */
  bool pack_may_block;
  bool questioned;  /* a handler asked, refused or failed */
  bool explained;   /* the reason says that a failure is the cause of the question */
  bool withholding; /* a rewriter of the tool's output failed */
};
