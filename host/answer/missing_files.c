#include "answer/missing_files.h"

#include "answer/failure.h"
#include "directory/missing.h"

static const char *const looking_events[] = {"SessionStart", "UserPromptSubmit", "Stop", NULL};

void missing_files_tell(struct merging *merging, const struct job *job, bool may_write) {
  bool looks = text_index_in(text_of(merging->call->type->name), looking_events) >= 0;
  if (!looks && !job->has_stand_in) return;
  if (looks && may_write) missing_update_list(merging->directory, KEEP_ALL_MISSING);
  struct buffer loss = {0};
  missing_describe(merging->directory, &loss);
  if (loss.size) {
    directory_add_origin(&loss, merging->directory);
    failure_tell_once(merging, "missing files", buffer_text(&loss));
  }
  buffer_free(&loss);
}
