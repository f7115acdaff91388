#!/usr/bin/env bash
# What shows only from outside a program: signals, the shell, the host's zone, and instruction counts.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

runs_in_order() {
    prints $'before\ninside\nafter: ran, shell: 1' simulate outcomes system 'echo inside'
}

refuses_commands() {
    prints $'before\nafter: Permission denied, shell: 0' \
        simulate --no-host-access outcomes system 'touch made' && [[ ! -e made ]]
}

finds_zones() {
    TZ=Asia/Tokyo prints JST simulate outcomes zone &&
        prints EDT simulate --no-host-access outcomes zone America/New_York &&
        prints UTC simulate outcomes zone No/Such/Zone
}

confines_zones() {
    cp /usr/share/zoneinfo/Asia/Tokyo 'my zone' &&
        prints JST simulate outcomes zone "$PWD/my zone" &&
        prints 'Permission denied' simulate --no-host-access outcomes zone "$PWD/my zone"
}

explains_bad_options() {
    fails_with 1 "^options: invalid option -- 'x'
options: unrecognized option '--%s'
options: option '--si' is ambiguous
options: option '--silent' doesn't allow an argument
options: option requires an argument -- 's'\$" simulate outcomes options -x --%s --si --sil=1 --silent -y -s
}

checks_sizes() {
    simulate outcomes copy 1234567 && simulate outcomes copy %d123456 &&
        fails_with 134 'buffer overflow' simulate outcomes copy 12345678 &&
        fails_with 134 'buffer overflow' simulate outcomes copy %d1234567
}

instructions_for() {
    simulate --stats move_memory "$1" 2>stats && counter sim.warp_instructions stats
}

costs_half_an_instruction_a_byte() {
    local with without
    with=$(instructions_for "$1") && without=$(instructions_for nothing) || return
    echo "$((with - without)) instructions"
    # No access is wider than 16 bytes, so fewer would mean that nothing was moved.
    ((with - without >= 65536 / 16 && with - without <= 65536 / 2))
}

for target in "${targets[@]}"; do
    check "$target: builds outcomes" build_image "$target" outcomes "$root/test/libc/programs/outcomes.c"
    check "$target: abort runs the SIGABRT handler, then ends" fails_with 134 'caught 6' simulate outcomes abort
    check "$target: an uncaught SIGTERM gives 143" fails_with 143 '' simulate outcomes raise 15
    check "$target: a command's output keeps its place" runs_in_order
    check "$target: --no-host-access refuses system" refuses_commands
    check "$target: zones come from the host's database" finds_zones
    check "$target: --no-host-access refuses other zone files" confines_zones
    check "$target: getopt_long explains bad options" explains_bad_options
    check "$target: the checked built-ins abort only on overflow" checks_sizes

    check "$target: builds move_memory" build_image "$target" move_memory "$root/test/libc/programs/move_memory.c"
    for method in copy word-copy up down set; do
        check "$target: 64 KiB $method takes at most half an instruction a byte" \
            costs_half_an_instruction_a_byte "$method"
    done
done
finish
