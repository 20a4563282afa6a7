/* The kernel's wall around a pack, on Linux. */
#include "os/platform.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#if defined(__x86_64__) && !defined(__ILP32__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define ALLOW(call) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), RETURN(SECCOMP_RET_ALLOW)

static const char *install_filter(void) {
#ifdef ARCHITECTURE
  /* Memory, the clock, and the descriptors that the process already has. Nothing here takes a name or a process. */
  static const struct sock_filter filter[] = {
      LOAD(arch),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0),
      RETURN(SECCOMP_RET_KILL_PROCESS),
      LOAD(nr),
      ALLOW(read),
      ALLOW(write),
      ALLOW(readv), /* musl's stdio uses these two */
      ALLOW(writev),
      ALLOW(lseek),
      ALLOW(pread64),
      ALLOW(close),
      ALLOW(brk),
      ALLOW(mmap),
      ALLOW(mremap),
      ALLOW(munmap),
      ALLOW(madvise),
      ALLOW(futex),
      ALLOW(clock_gettime),
      ALLOW(rt_sigreturn),
      ALLOW(exit_group),
#ifdef LUAHOOK_SANITIZED
      ALLOW(sigaltstack),
      ALLOW(sched_getaffinity),
#endif
      RETURN(SECCOMP_RET_ERRNO | EPERM),
  };
  struct sock_fprog program = {sizeof filter / sizeof *filter, (struct sock_filter *)filter};
  bool failed = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0);
  return failed ? strerror(errno) : NULL;
#else
  return "there is no filter for this processor";
#endif
}

const char *platform_confine(size_t memory) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef LUAHOOK_SANITIZED /* its shadow memory counts */
  setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
#else
  (void)memory;
#endif
  return install_filter();
}
