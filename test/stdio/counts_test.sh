#!/bin/bash
# What stdio costs in round trips, atomics, bus reads and instructions, and in code.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"
mib=$((1 << 20))

# measure NAME BLOCKS THREADS KIND AMOUNT [OPTIONS...]: saves the counts of that work, and of none.
measure() {
    local run=(simulate --stats --blocks "$2" --threads "$3" "${@:6}" work)
    "${run[@]}" nothing "$5" 2>"$1.idle" && "${run[@]}" "$4" "$5" 2>"$1.busy" >"$1.out" && return
    sed 's/^/# /' "$1.idle" "$1.busy"
    return 1
}

# cost NAME COUNTER
cost() {
    local busy idle
    busy=$(counter "$2" "$1.busy") && idle=$(counter "$2" "$1.idle") && echo $((busy - idle))
}

# at_most NAME COUNTER LIMIT
at_most() {
    local found
    found=$(cost "$1" "$2") && echo "$2 is $found, for a limit of $3" && ((found <= $3))
}

# scales SMALL LARGE: ten times the work takes at most twelve times the instructions.
scales() {
    local small
    small=$(cost "$1" sim.warp_instructions) && at_most "$2" sim.warp_instructions $((12 * small))
}

every_line_is_whole() {
    diff <(sort -k 2 -n lines.out) <(seq -f 'line %.0f' 0 99999)
}

check_printf() {
    measure lines 4 256 printf 100000
    check "$target: 100,000 lines arrive whole" every_line_is_whole
    check "$target: they take at most 100 trips" at_most lines rpc.round_trips 100
    check "$target: at most an atomic for 8 lines" at_most lines sim.atomics $((100000 / 8))
    check "$target: at most a bus read for 32 lines" at_most lines sim.bus_reads $((100000 / 32))
    measure few_lines 4 256 printf 10000
    check "$target: ten times the lines" scales few_lines lines
    measure few_threads 1 256 printf 1024
    measure many_threads 10 256 printf 10240
    check "$target: ten times the threads" scales few_threads many_threads
    measure characters 1 1 putchar 1000
    check "$target: putchar takes no system fence" at_most characters sim.system_fences 0
    check "$target: and one write across the bus" at_most characters sim.bus_writes 1000
}

check_sharing() {
    measure team 1 32 shared 3200
    check "$target: a warp locks a shared stream once a call" at_most team sim.atomics 200
    measure few_flushes 1 64 flush_all 0
    measure flushes 10 64 flush_all 0
    check "$target: fflush(NULL) from ten times the threads" scales few_flushes flushes
    check "$target: its threads share their trips" at_most flushes rpc.round_trips 320
    rm -f left
    measure written 4 128 leave_open 20
    check "$target: exit flushes 512 files" prints 10240 grep -c '^left$' left
    check "$target: in few trips, those that open them included" at_most written rpc.round_trips 96
}

check_files() {
    local kind
    for kind in fwrite fread; do
        measure small 1 1 $kind $((16 * mib / 10))
        measure large 1 1 $kind $((16 * mib))
        check "$target: a 16 MiB $kind takes at most 32 trips" at_most large rpc.round_trips 32
        check "$target: ten times the bytes by $kind" scales small large
    done
    for kind in fputc fgetc; do
        measure small 1 1 $kind $((mib / 10))
        measure large 1 1 $kind $mib
        check "$target: 1 MiB by $kind takes at most 32 trips" at_most large rpc.round_trips 32
        check "$target: and at most 40 instructions a byte" \
            at_most large sim.warp_instructions $((40 * mib))
        check "$target: ten times the bytes by $kind" scales small large
    done
    measure streams 4 128 pieces 1
    check "$target: the lanes of a warp share their trips" at_most streams rpc.round_trips 96
    check "$target: 512 streams need little heap" at_most streams heap.peak_bytes $((2 * mib))
    measure crowd 1 256 pieces 160 --heap 16M
    check "$target: buffers stop growing before they fill the heap" \
        at_most crowd heap.peak_bytes $((5 * mib))
    measure pieces 1 1 pieces 4096
    check "$target: small reads share a trip" at_most pieces rpc.round_trips 32
}

# links_without PATTERN STATEMENT: the PTX of a program of that statement has no such name.
links_without() {
    echo "#include <stdio.h>
int main(int argc, char **argv) { $2; }" >small.c
    build_image nvptx64 small.ptx small.c && grep -q _start small.ptx && ! grep -E "$1" small.ptx
}

under_48_kib() {
    wc -c <small.ptx && (($(wc -c <small.ptx) < 48 * 1024))
}

for target in "${targets[@]}"; do
    build_image "$target" work "$root/test/stdio/programs/work.c"
    check_printf
    check_files
    check_sharing
done
check "printf links no heap and no buffers" \
    links_without 'malloc|slab|backing|ledger|locked' 'printf("%d\n", argc)'
check "puts links no formatter either" \
    links_without 'malloc|slab|backing|ledger|locked|format' 'puts(argv[0])'
check "a program of puts is under 48 KiB of PTX" under_48_kib
finish
