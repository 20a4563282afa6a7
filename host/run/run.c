#include "run/run.h"

#include "answer/approvals.h"
#include "answer/failure.h"
#include "answer/log.h"
#include "answer/merge.h"
#include "answer/missing_files.h"
#include "answer/neighbours.h"
#include "answer/other_directory.h"
#include "answer/questions.h"
#include "answer/record.h"
#include "answer/unregistered.h"
#include "answer/why.h"
#include "base/memory.h"
#include "directory/locate.h"
#include "os/signals.h"
#include "protocol/clients/fit.h"
#include "protocol/clients/join.h"
#include "protocol/clients/stray.h"
#include "run/input.h"
#include "run/launch.h"
#include "run/options.h"
#include "run/schedule.h"
#include "run/wait.h"

#define DEFAULT_TIMEOUT (60 * SECOND)
#define WAIT_FOR_STRAY_EVENT (2 * SECOND)

struct run {
  struct run_options options;
  microseconds started;
  struct buffer unusable; /* why no handler can run: the event or the command line */
  struct location location;
  struct directory directory;
  struct translation translation;
  struct call call;
  struct job job;
};

static microseconds timeout_for(const struct run *run, const struct event_type *type) {
  if (run->options.timeout) return run->options.timeout;
  return type && type->client_timeout ? type->client_timeout : DEFAULT_TIMEOUT;
}

/* The rest of the time is for merging and writing, and for the client's clock having started before ours. */
static microseconds working_deadline(const struct run *run, const struct event_type *type) {
  microseconds timeout = timeout_for(run, type);
  return run->started + timeout - clock_earlier(timeout / 5, 2 * SECOND);
}

static const struct event_type *type_named(const char *name) { return name && name[0] ? event_type_for(name) : NULL; }

/* Exit 2 refuses a call, but on other events it would drop a prompt or keep an agent from stopping. */
static void choose_last_resort(const struct event_type *type) {
  memory_exit_with(!type || type->traits & GUARDS_CALL ? EXIT_REFUSAL : 1);
}

static void start_call(struct run *run, const struct event_type *type, size_t part) {
  call_start(&run->call, type, run->translation.events[part], run->options.client->name);
  run->call.main_project = run->location.project;
  if (run->translation.session_folder) run->call.session_folder = run->translation.session_folder;
}

/* False where not even the event's name can be known. */
static bool read_call(struct run *run) {
  const struct client *client = run->options.client;
  const struct event_type *registered = type_named(client_event_name(client, run->options.event));
  choose_last_resort(registered);
  client_read(client, input_read(working_deadline(run, registered), &run->unusable), &run->translation);
  const struct json *event = run->translation.events[0];
  const struct event_type *named = type_named(json_copy_string(json_get(event, "hook_event_name")));
  const struct event_type *type = named ? named : registered;
  buffer_add_line(&run->unusable, buffer_text(&run->options.problem));
  if (!type && !run->unusable.size) buffer_add_string(&run->unusable, "the event has no `hook_event_name`");
  if (!type) return false;
  choose_last_resort(type);
  start_call(run, type, 0);
  return true;
}

/* The client's streams may be non-blocking. False where not all could be written. */
static bool write_line(int fd, struct text text) {
  if (!text.size) return true;
  struct buffer line = {0};
  buffer_add_valid(&line, text);
  if (line.data[line.size - 1] != '\n') buffer_add_byte(&line, '\n');
  struct text rest = buffer_text(&line);
  for (enum stream_status status = STREAM_OK; rest.size && status != STREAM_FAILED;) {
    status = stream_write(fd, &rest);
    if (status == STREAM_RETRY) wait_for_stream(fd, STREAM_WRITABLE, NEVER);
  }
  buffer_free(&line);
  return !rest.size;
}

/* `answer` is what the output stands for, or NULL. */
static int deliver(struct output *output, const struct answer *answer) {
  if (!write_line(STANDARD_OUTPUT, buffer_text(&output->out)) && answer) client_write_without_stdout(answer, output);
  write_line(STANDARD_ERROR, buffer_text(&output->errors));
  return output->status;
}

static void run_handlers(struct run *run, const struct schedule *schedule) {
  /* The command line says how far the directory is trusted, and luahook.json which handlers are switched off. */
  if (run->options.problem.size || !directory_may_run(&run->directory)) return;
  if (run->unusable.size) {
    if (!(run->call.type->traits & REWRITES_OUTPUT)) return;
    run->job.scope = JOB_LOAD_ONLY; /* to learn whether any would have redacted the output */
  }
  schedule_run(schedule);
}

static void judge_call(struct run *run, struct answer *answer) {
  run->job = (struct job){&run->call, .deadline = working_deadline(run, run->call.type)};
  run->job.scope = run->options.load_only ? JOB_LOAD_ONLY : JOB_RUN_ALL;
  struct schedule schedule;
  schedule_gather(&schedule, &run->job, &run->directory, !run->options.without_packs);
  other_directory_skip_briefing(&run->job, &run->directory);
  run_handlers(run, &schedule);
  approvals_combine(&run->job);
  microseconds latest = (run->job.deadline + run->started + timeout_for(run, run->call.type)) / 2;
  struct merging merging = {&run->directory, &run->call, answer,
                            .notes = {&run->directory, &run->call, .deadline = latest}};
  missing_files_tell(&merging, &run->job, !run->options.explain);
  unregistered_tell(&merging, run->options.event);
  merge_job(&merging, &run->job, buffer_text(&run->unusable));
  if (!run->options.explain) questions_record(&merging);
  if (!run->options.explain) neighbours_note_objection(&merging);
  if (!run->options.explain) why_record(&run->directory, &run->job, answer, latest);
  other_directory_sign_reason(answer, &run->directory, &run->call);
  struct fitting fitting = {run->options.client, &run->translation, &run->call, answer};
  fit_answer(&fitting);
  if (!run->options.explain) neighbours_note_approval(&merging);
  failure_to_say(&merging, buffer_text(&fitting.losses));
}

static void keep_log(struct run *run) {
  struct buffer lines = {0};
  log_describe(&lines, &run->directory, &run->job, buffer_text(&run->unusable), run->options.explain);
  if (run->options.explain)
    write_line(STANDARD_ERROR, buffer_text(&lines));
  else
    log_append(LOG_FILE, OLDER_LOG_FILE, buffer_text(&lines));
  if (!run->options.explain) record_event(&run->directory, &run->call, buffer_text(&lines));
  buffer_free(&lines);
}

/* Once the time is up, the next part fails as a whole, and speaks for all the rest. */
static void judge_other_parts(struct run *run, struct answer *whole) {
  bool in_time = true;
  for (size_t i = 1; i < run->translation.count && in_time; i++) {
    keep_log(run);
    in_time = clock_now() < run->job.deadline;
    struct answer part = {0};
    start_call(run, run->call.type, i);
    judge_call(run, &part);
    join_answers(whole, &part, run->call.type);
  }
}

/* Only Claude Code loads the settings of one folder for a session in another. Commands name the very directory. */
static void open_directory(struct run *run) {
  run->location = (struct location){run->options.directory};
  if (run->options.client == &claude_client && !run->options.explain) locate(&run->location, run->call.type->name);
  run->call.main_project = run->location.project;
  directory_open(&run->directory, run->location.directory, run->options.trust);
  run->directory.registered_in = run->location.registered_in;
}

static int answer_stray(const struct json *event) {
  struct output output = {0};
  stray_answer(event, &output);
  return deliver(&output, NULL);
}

static int refuse_unknown_event(struct text cause) {
  struct buffer message = {0};
  buffer_add_string(&message, "luahook: ");
  buffer_add(&message, cause);
  write_line(STANDARD_ERROR, buffer_text(&message));
  return EXIT_REFUSAL;
}

static void prepare_process(void) {
  signal_defer_stop();
  stream_reserve_standard();
}

int run_command(char **arguments) {
  static struct run run;
  run.started = clock_now();
  prepare_process();
  options_read(&run.options, arguments);
  if (!run.options.directory) return refuse_unknown_event(buffer_text(&run.options.problem));
  if (!read_call(&run)) return refuse_unknown_event(buffer_text(&run.unusable));
  if (stray_is(run.translation.sent)) return answer_stray(run.translation.sent);

  open_directory(&run);
  struct answer answer = {0};
  judge_call(&run, &answer);
  judge_other_parts(&run, &answer);

  struct output output = {0};
  run.options.client->write(&answer, &run.call, &output);
  int status = deliver(&output, &answer);
  keep_log(&run);
  launch_finish();
  return status;
}

bool run_without_arguments(int *status) {
  if (stream_is_terminal(STANDARD_INPUT)) return false;
  prepare_process();
  struct buffer problem = {0};
  const struct json *event = input_read(clock_now() + WAIT_FOR_STRAY_EVENT, &problem);
  if (event) *status = answer_stray(event);
  return event;
}
