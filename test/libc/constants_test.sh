#!/usr/bin/env bash
# Each of POSIX's headers has the constants that the host's has, and sysconf agrees with them.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=function_lists.sh
source "$root/test/libc/function_lists.sh"
export LC_ALL=C

sed 's/ *#.*//; /^$/d' "$root/test/libc/constants_left_out" | tr ' ' '\n' >left_out

# Functions may be macros too, and members, but have small letters.
constants() {
    "$@" -std=c99 -D_XOPEN_SOURCE=700 -dM -E -x c - |
        sed -nE 's/^#define (([A-Z]|_(CS|PC|POSIX2?|SC|XOPEN)_|_IO.BF)[A-Z0-9_]*|(PRI|SCN|L_|P_)\w*)[ (].*/\1/p' | sort
}

has_hosts_constants() {
    local header
    for header; do
        comm -23 <(constants gcc <<<"#include <$header>") \
            <(constants lanec-clang --target=nvptx64 <<<"#include <$header>") | sed "s,^,$header lacks ,"
    done >missing
    grep -q 'unistd.h lacks _POSIX_IPV6' missing
    prints '' sed -E "/ ($(paste -sd '|' left_out))$/d" missing
}

sysconf_agrees() {
    {
        printf '#include <%s>\n' assert.h limits.h unistd.h
        echo 'int main(void) {'
        constants lanec-clang --target=nvptx64 <<<'#include <unistd.h>' | sed -n 's/^_SC_//p' | while read -r name; do
            case $name in
            *_MAX | *_MIN | *_ITERATIONS) macro=${name/#THREAD_/PTHREAD_} otherwise= ;;
            CLK_TCK | NPROCESSORS_* | *PAGE*) continue ;;
            2_*) macro=_POSIX$name otherwise=-1 ;;
            XOPEN_*) macro=_$name otherwise=-1 ;;
            *) macro=_POSIX_$name otherwise=-1 ;;
            esac
            printf '#ifdef %s\nassert(sysconf(_SC_%s) == %s);\n' "$macro" "$name" "$macro"
            [[ -z $otherwise ]] || printf '#else\nassert(sysconf(_SC_%s) == -1);\n' "$name"
            echo '#endif'
        done
        echo '}'
    } >agrees.c
    build_image nvptx64 agrees agrees.c
    simulate agrees
}

mapfile -t headers < <(standard_headers |
    grep -vxE '(alloca|byteswap|endian|err|features|getopt|malloc|memory|mpi|omp|stdbit|stdio_ext|threads|sys/(ioctl|param|poll|random)).h')
check "the headers have the host's constants" has_hosts_constants "${headers[@]}"
check "sysconf gives each option's and limit's macro" sysconf_agrees
finish
