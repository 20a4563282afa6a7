#include "os/parallel.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { FEWEST_JOBS_PER_THREAD = 2 };

struct jobs {
  parallel_job *job;
  void *context;
  size_t count;
  atomic_size_t next, next_thread;
};

static void *take_jobs(void *shared) {
  struct jobs *jobs = shared;
  size_t thread = jobs->next_thread++;
  for (size_t index = jobs->next++; index < jobs->count; index = jobs->next++) jobs->job(index, thread, jobs->context);
  return NULL;
}

/* Beside the caller's own. */
static size_t threads_worth_starting(size_t count) {
  size_t threads = count / FEWEST_JOBS_PER_THREAD;
  if (threads < 2) return 0;
  long processors = sysconf(_SC_NPROCESSORS_ONLN);
  if (processors < 2) return 0;
  if (threads > (size_t)processors) threads = (size_t)processors;
  if (threads > PARALLEL_MOST_THREADS) threads = PARALLEL_MOST_THREADS;
  return threads - 1;
}

/* They inherit a full signal mask, which leaves every signal to the caller. Returns how many have started. */
static size_t start_threads(pthread_t *threads, size_t wanted, struct jobs *jobs) {
  if (wanted == 0) return 0;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  size_t started = 0;
  while (started < wanted && pthread_create(&threads[started], NULL, take_jobs, jobs) == 0) started++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}

void parallel_run(size_t count, parallel_job *job, void *context) {
  struct jobs jobs = {job, context, count};
  pthread_t threads[PARALLEL_MOST_THREADS];
  size_t started = start_threads(threads, threads_worth_starting(count), &jobs);
  take_jobs(&jobs);
  for (size_t i = 0; i < started; i++) pthread_join(threads[i], NULL);
}
