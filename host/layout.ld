/* Puts the parts of the static libraries that every run uses side by side. Linux maps a file 64 KB at a time, in each
 * process anew, and left to itself the linker spreads them over twice as many such pieces. A name that matches nothing
 * does no harm. To renew the list, look up the functions that callgrind sees in the linker's -Map. */
SECTIONS {
  .text.hot : {
    /* Starting: glibc's own set-up, and the choosers of the string and math functions. */
    *crt*.o(.text .text.*)
    *libc.a:libc[-_]*.o(.text .text.*) *libc.a:init-*.o(.text) *libc.a:cxa_atexit.o(.text) *libc.a:elision-conf.o(.text)
    *libc.a:dl-debug.o(.text) *libc.a:dl-early*.o(.text) *libc.a:dl-find_object.o(.text) *libc.a:dl-load.o(.text)
    *libc.a:dl-lookup*.o(.text) *libc.a:dl-origin.o(.text) *libc.a:dl-reloc.o(.text) *libc.a:dl-setup_hash.o(.text)
    *libc.a:dl-support.o(.text) *libc.a:dl-tls*.o(.text) *libc.a:dl-tunables.o(.text) *libc.a:pthread_mutex*.o(.text)
    *libgcc_eh.a:unwind-dw2-fde-dip.o(.text)
    *libm*.a:[es]_???.o(.text) *libm*.a:[es]_????.o(.text) *libm*.a:[es]_?????.o(.text)
    *libc.a:wcs???.o(.text) *libc.a:wcsnlen.o(.text) *libc.a:wmem???.o(.text)

    /* System calls, memory, and the string functions that current processors get. */
    *libc.a:*brk.o(.text) *libc.a:mprotect.o(.text) *libc.a:madvise.o(.text) *libc.a:sys*.o(.text) *libc.a:get*.o(.text)
    *libc.a:*ork*.o(.text) *libc.a:_exit.o(.text) *libc.a:wait*.o(.text) *libc.a:kill.o(.text) *libc.a:*sig*.o(.text)
    *libc.a:open*.o(.text) *libc.a:close*.o(.text) *libc.a:*read*64.o(.text) *libc.a:read*.o(.text) *libc.a:write.o(.text)
    *libc.a:*stat*64.o(.text) *libc.a:fcntl*.o(.text) *libc.a:lseek64.o(.text) *libc.a:ftruncate64.o(.text)
    *libc.a:access.o(.text) *libc.a:dup2.o(.text) *libc.a:pipe2.o(.text) *libc.a:poll.o(.text) *libc.a:prctl.o(.text)
    *libc.a:memfd_create.o(.text) *libc.a:sched_*.o(.text) *libc.a:set[eplj]*.o(.text) *libc.a:putenv.o(.text)
    *libc.a:clock_gettime.o(.text) *libc.a:time.o(.text) *libc.a:*-setjmp.o(.text) *libc.a:bsd-_setjmp.o(.text)
    *libc.a:errno-loc.o(.text) *libc.a:ctype-info.o(.text) *libc.a:alloca_cutoff.o(.text) *libc.a:msort.o(.text)
    *libc.a:pthread_rwlock*.o(.text) *libc.a:iofflush.o(.text) *libc.a:fileops.o(.text) *libc.a:genops.o(.text)
    *libc.a:malloc.o(.text)
    *libc.a:*mem???.o(.text) *libc.a:mem????.o(.text) *libc.a:st????.o(.text) *libc.a:str????.o(.text)
    *libc.a:strchrnul.o(.text) *libc.a:str*case.o(.text) *libc.a:str*case*_l.o(.text) *libc.a:strcasecmp.o(.text)
    *libc.a:[ms][et][mr]*-evex*.o(.text*) *libc.a:[ms][et][mr]*-avx512*.o(.text*) *libc.a:[ms][et][mr]*-avx2.o(.text*)
    *libc.a:mem*-avx2-movbe.o(.text*) *libc.a:mem*-avx*-unaligned-erms.o(.text*) *libc.a:str*-sse4.o(.text*)
    *libc.a:strstr-sse2-unaligned.o(.text*) *libc.a:strchr-sse2.o(.text*)

    *main.c.o(.text .text.*) *libhost.a:*(.text .text.*) *liblua*.a:*(.text .text.*)
  }
} INSERT BEFORE .text;

SECTIONS {
  .rodata.cold : { *libpcre2*.a:*ucd.o(.rodata) *libm*.a:*(.rodata) *embedded.c.o(.rodata) }
} INSERT AFTER .eh_frame;
