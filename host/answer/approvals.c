#include "answer/approvals.h"

void approvals_combine(struct job *job) {
  struct call_parts left = {0};
  bool is_first = true;
  for (size_t i = 0; i < job->count; i++) {
    struct handler *handler = &job->handlers[i];
    if (!handler_allows_part(handler, job->call)) continue;
    if (is_first)
      left = handler->left;
    else
      parts_intersect(&left, &handler->left);
    is_first = false;
  }
  for (size_t i = 0; !left.count && i < job->count; i++)
    job->handlers[i].others_allow_rest = handler_allows_part(&job->handlers[i], job->call);
}
