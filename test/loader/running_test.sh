#!/usr/bin/env bash
# The options of a run, and what survives each way in which it can end.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

plugins=$root/build/test/loader
{
    for _ in {1..1000}; do echo 0123456789012345678901234567890123456789012345678901234567890123456789; done
    printf 'last words'
} >much

has_status() {
    local expected=$1 status=0
    shift
    "$@" || status=$?
    [[ $status == "$expected" ]] || { echo "status $status, not $expected" >&2 && return 1; }
}

# The reader starts late, so the run ends with output still in the ring.
fault_keeps_output() {
    has_status 139 simulate --blocks 2 --threads 3 acts fault 2>errors | { sleep 0.5 && cat; } >out &&
        cmp much out && cat errors && grep -q 'read_through_null' errors &&
        grep -Eq 'thread \(?2' errors && grep -q 'lanec-run: device fault' errors &&
        ! grep -e --stack errors
}

# A busy machine may need a longer limit to get as far as printing.
timeout_keeps_output() {
    local limit
    for limit in 0.5 2 8 32 128; do
        has_status 124 lanec-run --backend sim --timeout "$limit" acts spin >out 2>errors || return
        cmp much out && grep -qx "lanec-run: timed out after $limit s" errors && return
    done
    return 1
}

# start_spinning ENV-OPTION: returns once the program has printed everything.
start_spinning() {
    : >out
    env "$1" lanec-run --backend sim --timeout 300 acts spin >out &
    while ! cmp -s much out && kill -0 $!; do sleep 0.05; done
}

signal_keeps_output() {
    start_spinning --default-signal="$1"
    kill -"$1" $!
    has_status $((128 + $(kill -l "$1"))) wait $! && cmp much out
}

ignored_signal_stays_ignored() {
    start_spinning --ignore-signal=HUP
    kill -HUP $!
    kill -TERM $!
    has_status 143 wait $!
}

# Opened for reading too, the FIFO fills up and never breaks.
timeout_beats_stalled_output() {
    has_status 124 timeout -s KILL 200 lanec-run --backend sim --timeout 1 acts flood 1<>stalled 2>&1
}

closed_pipe_ends_run() {
    has_status 141 env --default-signal=PIPE lanec-run --backend sim --timeout 300 acts flood \
        2>errors | head -n 1 >/dev/null && [[ ! -s errors ]]
}

to_full_device() { simulate acts greet hello >/dev/full; }
to_closed_stdout() { simulate acts greet hello >&-; }

exit_beats_blocked_read() {
    has_status 7 simulate --blocks 2 acts exit 7 <>silent >out && cmp much out
}

# leaves_no_kernel ARGUMENTS...: on a busy machine, a grid may need several tries to end in time.
leaves_no_kernel() {
    for _ in {1..10}; do
        simulate --stats "$@" 2>errors
        [[ $(counter sim.unfinished_kernels errors) == 0 ]] && break
    done
    prints 0 counter sim.unfinished_kernels errors
}

runs_exit_handlers() {
    PLUGIN_FAREWELL=farewell prints $'hello\nfarewell' simulate --plugin "$plugins/first.so" acts greet hello
}

each_driver_call_may_fail() {
    local call status sizes=(--heap 1M --stack 4K) # which are not tried again smaller
    for ((call = 1; call < 500; call++)); do
        status=0
        LANEC_SIM_FAIL_CALL=$call simulate "${sizes[@]}" acts greet hello >out 2>errors || status=$?
        ((status == 0)) && break
        [[ $status == 125 && $(wc -l <errors) == 1 ]] &&
            grep -Eq '\b(cu[A-Z]\w+: CUDA_ERROR_|hsa_\w+: HSA_STATUS_ERROR)' errors && continue
        echo "call $call: status $status, $(cat errors)"
        return 1
    done
    # The first run to succeed must be one that has run out of calls, not one that ignored an error.
    echo "$call calls"
    ((call > 20 && call < 500)) && LANEC_SIM_FAIL_CALL=$((call + 1)) simulate "${sizes[@]}" acts greet hello
}

says_that_it_simulates() {
    lanec-run acts greet hello 2>errors >out && [[ $(<out) == hello && $(wc -l <errors) == 1 ]] &&
        grep -Eq '^lanec-run: no (NVIDIA|AMD) GPU .*running on the simulator$' errors
}

# The simulator, found as a driver would be, stands in for a GPU.
takes_gpu_silently() {
    LD_LIBRARY_PATH=$root/build/lib/lanec/sim LANEC_SIM_AMD_GPU=${target/nvptx64/gfx942} \
        lanec-run --stats acts greet hello 2>errors >out &&
        [[ $(counter_names) == 'rpc.round_trips '*' heap.peak_bytes image.mode grid.blocks grid.threads_per_block reserved.'*.pinned_bytes ]]
}

counter_names() {
    ! grep -Evx '[a-z0-9_.]+: [0-9]+|image.mode: grid' errors && cut -d: -f1 errors | paste -sd ' '
}

prints_stats() {
    simulate --stats acts malloc 1000000 2>errors &&
        [[ $(counter_names) == *'peak_bytes sim.warp_instructions sim.atomics sim.bus_reads'* ]] &&
        (($(counter heap.peak_bytes errors) >= 1000000 && $(counter rpc.round_trips errors) > 0 &&
            $(counter sim.warp_instructions errors) > 0))
}

prints_resource_usage() {
    fails_with 0 '_begin registers.*_start registers: [1-9][0-9]*, stack bytes: [0-9]+, shared.*_end' \
        simulate --print-resource-usage acts malloc 1
}

# A loader of its own, since other tests may lock the shared one.
takes_turns() {
    mkdir -p own/bin
    cp "$root/build/bin/lanec-run" own/bin
    ln -sfn "$root/build/lib" own/lib
    local run=(own/bin/lanec-run --backend sim --no-parallelism acts create turn)
    rm -f turn
    has_status 124 flock own/bin/lanec-run timeout 0.5 "${run[@]}"
    [[ ! -e turn ]]
    "${run[@]}"
    [[ -e turn ]]
}

traces_calls() {
    has_status 1 simulate --trace acts create 'no such/file' 2>errors && cat errors &&
        grep -Eq '\[thread 0\] open\("no such/file".*\) = -1 \(No such file' errors
}

keeps_host_out_of_reach() {
    rm -f made
    has_status 1 simulate --no-host-access acts create made && [[ ! -e made ]] &&
        SECRET=1 prints unset simulate --no-host-access acts getenv SECRET &&
        simulate acts create made && [[ -e made ]]
}

uses_plugins() {
    local both=(--plugin 'my plugin.so' --plugin "$plugins/second.so")
    has_status 21 simulate "${both[@]}" acts plugin 32768 &&
        has_status 22 simulate "${both[@]}" acts plugin 32769
}

uses_second_device() { LANEC_SIM_DEVICES=2 prints hello simulate --device 1 acts greet hello; }

lists_devices() {
    LANEC_SIM_DEVICES=2 lanec-run --backend sim --list-devices |
        awk '{ print $1, $2, $3, $4 ~ /^sm_/ ? "sm" : $4 }' | paste -sd ,
}

names_every_option() {
    local option
    for option in $("$1" --help | grep -oP '^  \K--[a-z-]+'); do
        grep -qF -- "\`$option" "$root/docs/$2" && grep -qF -- "${option//-/\\-}" \
            "$root/build/share/man/man1/$1.1" && continue
        echo "$option is not documented" && return 1
    done
    [[ -n ${option:-} ]]
}

mkfifo stalled silent
cp "$plugins/first.so" 'my plugin.so'
check "--list-devices" prints \
    'sim NVIDIA 0 sm,sim NVIDIA 1 sm,sim AMD 0 gfx942,sim AMD 1 gfx942,sim AMD 0 gfx1100,sim AMD 1 gfx1100' \
    lists_devices
check "--version" grep -Eq '^lanec-run [0-9]+\.[0-9]+\.[0-9]+ ' <(lanec-run --version)
check "lanec-run's options are in the manual" names_every_option lanec-run loader.md
check "lanec-test's options are in the manual" names_every_option lanec-test conformance.md

for target in "${targets[@]}"; do
    build_image "$target" acts "$root/test/loader/programs/acts.c"
    check "$target: words after the image are the program's" prints --help \
        simulate -- acts greet --help
    check "$target: the simulator's settings stay out of the environment" prints unset \
        simulate --seed 3 acts getenv LANEC_SIM_SEED
    if lanec-run --backend gpu --list-devices >/dev/null 2>&1; then
        skip "$target: auto says that it simulates" "this machine has a GPU"
    else
        check "$target: auto says that it simulates" says_that_it_simulates
    fi
    check "$target: auto takes a GPU without a word" takes_gpu_silently
    check "$target: --device" uses_second_device
    check "$target: --stats" prints_stats
    check "$target: --print-resource-usage" prints_resource_usage
    [[ $target != "${targets[0]}" ]] || check "$target: --no-parallelism" takes_turns
    check "$target: --trace" traces_calls
    check "$target: --no-host-access" keeps_host_out_of_reach
    check "$target: --plugin, twice" uses_plugins
    check "$target: --heap gives that much" simulate --heap 8MiB acts malloc 6000000
    check "$target: --heap gives no more" has_status 1 simulate --heap 4m acts malloc 6000000
    check "$target: --heap 0" has_status 1 simulate --heap 0 acts malloc 1
    check "$target: --ports 1 serves many warps" simulate --ports 1 --blocks 8 --threads 65 \
        acts create /dev/null
    check "$target: the default stack is deep" simulate acts stack 100
    check "$target: a large grid still has room" simulate --blocks 20000 acts stack 0
    check "$target: --stack gives that much" simulate --stack 32K acts stack 20
    check "$target: overflow advises --stack" fails_with 134 'stack overflow.*16 KiB.*raise --stack' \
        simulate --stack 16K acts stack 20
    check "$target: endless recursion" fails_with 134 'stack overflow.*--stack' \
        simulate acts stack 1000000

    check "$target: a fault is named, and output survives it" fault_keeps_output
    check "$target: output survives --timeout" timeout_keeps_output
    check "$target: output survives Ctrl-C" signal_keeps_output INT
    check "$target: output survives SIGTERM" signal_keeps_output TERM
    check "$target: an ignored signal stays ignored" ignored_signal_stays_ignored
    check "$target: a closed pipe ends the run by SIGPIPE" closed_pipe_ends_run
    check "$target: an unseen write error" fails_with 125 'lost: No space left' to_full_device
    check "$target: a closed stdout" fails_with 125 'lost: Bad file descriptor' to_closed_stdout
    check "$target: exit while another thread waits for input" exit_beats_blocked_read
    check "$target: no kernel outlives main" leaves_no_kernel --blocks 2 --threads 65 acts greet hi
    check "$target: nor one thread's exit" leaves_no_kernel acts quit 0
    check "$target: nor every thread's" leaves_no_kernel --blocks 2 --threads 65 acts quit 0
    check "$target: then libraries close, as a profiler must" runs_exit_handlers
    check "$target: each driver call fails in turn" each_driver_call_may_fail
done
check "a stalled stdout and stderr do not defeat --timeout" timeout_beats_stalled_output
finish
