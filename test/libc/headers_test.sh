#!/usr/bin/env bash
# Each header compiles alone, without a warning, in every edition of C and in C++.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=function_lists.sh
source "$root/test/libc/function_lists.sh"

for header in $(standard_headers); do
    printf '#include <%s>\n#include <%s>\nextern int not_empty;\n' "$header" "$header" >"alone_${header//[\/.]/_}.c"
done

# -I, unlike the driver's own search, does not hide warnings.
compile() {
    lanec-clang -fsyntax-only -I "$root/include" -Wall -Wextra -Werror "$@"
}

for standard in c89 c99 c11 c17 c23 gnu89 gnu23; do
    check "-std=$standard" compile --target=nvptx64 "-std=$standard" alone_*.c
done
check '-Ofast and _FORTIFY_SOURCE, for AMD' compile --target=amdgcn -mcpu=gfx942 -Ofast -Wno-deprecated-ofast \
    -D_FORTIFY_SOURCE=2 -D_GNU_SOURCE alone_*.c
check 'C++' compile --target=amdgcn -mcpu=gfx942 -x c++ alone_*.c

printf '#include <%s>\n' {ctype,limits,math,signal,stdio,stdlib,string,time}.h >own_names.c
echo 'static int getline, index, random, strdup, timezone, y1, PATH_MAX;' >>own_names.c
check 'ISO C programs may use the names of extensions' compile --target=nvptx64 -std=c17 -Wno-unused own_names.c

while read -r header types; do
    {
        printf '#define _XOPEN_SOURCE 700\n#include <%s>\n' "$header"
        for type in $types; do echo "extern char check_${type/:/_}[sizeof(${type/:/ } *)];" | sed '/struct/s/ \*//'; done
    } >>"types_${header//[\/.]/_}.c"
done <<'TEXT'
ctype.h locale_t
dirent.h DIR ino_t
fcntl.h mode_t off_t pid_t
grp.h gid_t size_t struct:group
iconv.h iconv_t size_t
inttypes.h imaxdiv_t intmax_t wchar_t
pthread.h pthread_t struct:timespec struct:sched_param
pwd.h gid_t size_t uid_t struct:passwd
sched.h pid_t time_t struct:timespec
semaphore.h sem_t struct:timespec
signal.h mcontext_t pid_t pthread_attr_t pthread_t siginfo_t sigset_t size_t stack_t struct:sigevent
signal.h struct:timespec ucontext_t uid_t
spawn.h mode_t pid_t posix_spawnattr_t sigset_t struct:sched_param
stdio.h FILE off_t size_t ssize_t va_list
string.h locale_t
strings.h locale_t size_t
sys/mman.h mode_t off_t size_t
sys/resource.h id_t rlim_t struct:timeval
sys/select.h fd_set sigset_t suseconds_t struct:timespec struct:timeval
sys/statvfs.h fsblkcnt_t fsfilcnt_t
sys/stat.h blkcnt_t dev_t gid_t nlink_t time_t struct:timespec
sys/time.h fd_set suseconds_t time_t
sys/types.h clock_t fsblkcnt_t key_t pthread_mutex_t ssize_t timer_t
sys/uio.h size_t ssize_t
sys/wait.h id_t idtype_t pid_t siginfo_t
termios.h cc_t pid_t speed_t tcflag_t
time.h clockid_t locale_t pid_t size_t struct:itimerspec timer_t
unistd.h gid_t intptr_t off_t pid_t ssize_t
utime.h time_t
wchar.h FILE locale_t mbstate_t size_t va_list wint_t
wctype.h locale_t wctrans_t wctype_t wint_t
TEXT
check 'each header has the types that POSIX gives it' compile --target=nvptx64 -std=c99 types_*.c
finish
