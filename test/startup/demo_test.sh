#!/usr/bin/env bash
# The demo prints what wc prints.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

agrees() {
    prints "$(LC_ALL=C.UTF-8 wc "$1")" simulate --stats --blocks 4 --threads 64 wc "$1" 2>stats
}

takes_few_trips() {
    agrees large.txt && (($(counter rpc.round_trips stats) < 100))
}

for _ in {1..40}; do cat "$root"/rpc/*/*.c; done >large.txt
(($(wc -c <large.txt) >= 1048576))
truncate --size 1M large.txt
printf '\357\273\277one two\r\n\r\nnaïve last' >'a naïve file.txt'
: >empty.txt

for target in "${targets[@]}"; do
    build_image "$target" wc "$root/docs/examples/wc.c"
    check "$target: 1 MiB, in under 100 round trips" takes_few_trips
    check "$target: a BOM, CRLF and an awkward name" agrees 'a naïve file.txt'
    check "$target: an empty file" agrees empty.txt
    check "$target: a missing file" fails_with 1 'missing: No such file' simulate wc missing
done
finish
