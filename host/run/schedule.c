#include "run/schedule.h"

#include "base/memory.h"
#include "directory/pack.h"
#include "run/launch.h"
#include "run/monitor.h"

#define RESERVE_PER_PACK (500 * MILLISECOND)

/* Packs that may rewrite must run before the user's own handlers, and may take only this part of the time. */
enum { REWRITERS_FRACTION = 4 };

/* The handlers of one directory, which lie together in the whole job. */
struct group {
  struct directory *directory;
  struct job job;
  microseconds time_left;
};

static void gather_group(struct schedule *schedule, struct directory *directory) {
  struct job *job = schedule->job;
  size_t before = job->count;
  job_add_handlers(job, directory);
  if (directory->owner && directory->problem.size) job_add(job, directory, "", job->call->type); /* to fail for it */
  if (job->count == before) return;
  schedule->groups = memory_extend(schedule->groups, schedule->count, sizeof *schedule->groups);
  schedule->groups[schedule->count++] = (struct group){directory, {job->call, .count = job->count - before}};
}

void schedule_gather(struct schedule *schedule, struct job *job, struct directory *directory, bool with_packs) {
  *schedule = (struct schedule){job, directory};
  gather_group(schedule, directory);
  size_t pack_count = 0;
  struct directory *packs = with_packs && !directory->is_pack ? packs_open(directory, &pack_count) : NULL;
  for (size_t i = 0; i < pack_count; i++) gather_group(schedule, &packs[i]);
  for (size_t i = 0, first = 0; i < schedule->count; first += schedule->groups[i++].job.count)
    schedule->groups[i].job.handlers = job->handlers + first;
}

/* A pack with a fault of its own runs nothing, and its handlers fail in its place. */
static void configure(struct group *group) {
  struct directory *pack = group->directory;
  struct call *call = group->job.call;
  struct buffer cause = {0};
  buffer_add(&cause, buffer_text(&pack->problem));
  pack_configure(pack, call->type, &cause);
  for (size_t i = 0; cause.size && i < group->job.count; i++)
    handler_abandon(&group->job.handlers[i], call, buffer_text(&cause));
  buffer_free(&cause);
  struct limits limits = directory_limits(pack, call->type);
  group->time_left = limits.time;
  group->job.instructions = limits.instructions;
}

static void run_pack(struct group *group, enum job_scope scope, microseconds deadline, size_t packs_left) {
  microseconds started = clock_now();
  group->job.scope = scope;
  group->job.deadline =
      started + clock_earlier(group->time_left, job_share(deadline - started, packs_left, RESERVE_PER_PACK));
  monitor_job(&group->job);
  group->time_left -= clock_now() - started;
}

void schedule_run(const struct schedule *schedule) {
  const struct job *job = schedule->job;
  struct group *groups = schedule->groups;
  size_t group_count = schedule->count, first_pack = group_count && !groups[0].directory->is_pack;
  launch_prepare(schedule->directory, group_count - first_pack);
  for (size_t i = first_pack; i < group_count; i++) configure(&groups[i]);

  bool may_rewrite = job->scope == JOB_RUN_ALL && job->call->type->traits & TAKES_REWRITES;
  microseconds now = clock_now(), rewriters_deadline = now + (job->deadline - now) / REWRITERS_FRACTION;
  for (size_t i = first_pack; may_rewrite && group_count > 1 && i < group_count; i++)
    if (pack_grants(groups[i].directory, "reply", fields[FIELD_REWRITE].name))
      run_pack(&groups[i], JOB_RUN_REWRITERS, rewriters_deadline, group_count - i);

  if (first_pack) {
    groups[0].job.scope = job->scope;
    groups[0].job.deadline = job->deadline;
    monitor_job(&groups[0].job);
  }
  /* A pack's files are loaded again here, and one may claim to rewrite only now. */
  job->call->sealed = group_count > 1;
  for (size_t i = first_pack; i < group_count; i++) run_pack(&groups[i], job->scope, job->deadline, group_count - i);
}
