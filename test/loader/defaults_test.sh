#!/usr/bin/env bash
# With no flags, ordinary programs fit on every card and take little that they do not need.
# shellcheck source=cards.sh
source "$(dirname "$0")/cards.sh"

# hello_takes_under BYTES ARGUMENTS...: counts what the simulated driver handed out, its context
# included, and what was pinned on the host.
hello_takes_under() {
    local most=$1
    shift
    prints 'hello, world: 2  3.00 2e-09' measure "$@" "hello.$target" world
    cat counters
    holds "$(figure reserved.heap_bytes) == 0"
    holds "$(figure sim.peak_device_bytes) + $(figure reserved.pinned_bytes) < $most"
}

copies_a_line() {
    prints 'a line' simulate "line_in_main.$target" <<<'a line'
}

demo_counts() {
    prints "$(LC_ALL=C.UTF-8 wc "$root/LICENSE")" "$root/dev" demo "$root/LICENSE" 2>errors
}

generic_image_runs() {
    build_image "$1" generic "$root/test/loader/programs/hello.c"
    prints 'hello, generic: 1  1.50 1e-09' simulate --threads 1024 generic
    prints 'hello, generic: 1  1.50 1e-09' on "$2" simulate --threads 1024 generic
    fails_with 125 "is for $1, but the GPU is" on "$3" simulate generic
}

for name in hello line_in_main acts; do build_for_all $name "$root/test/loader/programs/$name.c"; done

for card in "${cards[@]}"; do
    target=$(target_of "$card")
    check "$card: hello world takes under 1 GiB" on "$card" hello_takes_under $gib
    check "$card: also on 1,024 blocks of 256" on "$card" hello_takes_under $gib \
        --blocks 1024 --threads 256
    # Once full, an MI300X has stacks for 655,360 threads, and printf's frames take it over 1 GiB.
    if [[ $card == mi300x ]]; then most=1200; else most=1024; fi
    check "$card: on a grid that fills it, under $most MiB" on "$card" hello_takes_under \
        $((most * mib)) --blocks 640 --threads 1024
    check "$card: a 1 GiB malloc" on "$card" simulate "acts.$target" malloc $gib
    check "$card: malloc in a block of 1,024" on "$card" simulate --threads 1024 "acts.$target" malloc 9
    check "$card: a 64 KiB array in main" on "$card" copies_a_line
    check "$card: the demo counts a file" on "$card" demo_counts
done
check "gfx9-4-generic runs on its family" generic_image_runs gfx9-4-generic mi300x rx7900xtx
check "gfx11-generic runs on its family" generic_image_runs gfx11-generic rx7900xtx mi300x
finish
