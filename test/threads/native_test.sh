#!/usr/bin/env bash
# What the portable programs are expected to print on a GPU is what they print on the host.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

prints_the_same() {
    gcc -fsigned-char -O1 -w -pthread -fopenmp "${1%.stdout}.c" -o native
    ./native | diff - "$1"
}

for expected in "$root"/test/{threads,openmp}/device/*.stdout; do
    check "${expected##*/} is the host's output" prints_the_same "$expected"
done
finish
