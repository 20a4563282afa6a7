#include "base/text.h"
#include "manage/manage.h"
#include "pack/confined.h"
#include "run/run.h"

#include <stdlib.h>

static bool is_run(int argc, char **argv) {
  if (argc < 2 || !text_is(text_of(argv[1]), "run")) return false;
  return !text_is(text_of(argv[2]), "--help") && !text_is(text_of(argv[2]), "-h");
}

static int start(int argc, char **argv) {
  int status;
  if (argc == 2 && text_is(text_of(argv[1]), CONFINED_ARGUMENT)) confined_run();
  if (argc == 1 && run_without_arguments(&status)) return status;
  return is_run(argc, argv) ? run_command(argv + 2) : manage_command(argv + 1);
}

/* The process lives for one event, so what it allocates for that is never freed. */
int main(int argc, char **argv) { _Exit(start(argc, argv)); }
