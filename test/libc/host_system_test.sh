#!/usr/bin/env bash
# Accounts, terminals, children and limits: against the host's libc, in an ensemble, and with no
# host access. The device's part is portable C, so one target serves.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

everything=$root/test/libc/device/host_system.c
reach=$root/test/libc/programs/host_reach.c

holds_natively() {
    build_native -w "$everything" -o native_everything
    ./native_everything
}

# Each would take another's child, or meet another's limit.
holds_in_an_ensemble() {
    build_image "${targets[0]}" everything -Wl,--mode=ensemble "$everything"
    simulate --instances 3 everything
}

lists_the_same() {
    build_native -w "$reach" -o native_reach
    prints "$(./native_reach lists_accounts)" simulate reach lists_accounts
}

is_refused() {
    fails_with 134 'arc4random cannot get its key' simulate --no-host-access reach is_refused
    [[ ! -e made ]]
}

# ends_by SIGNAL CASE
ends_by() {
    local status=0
    env "--default-signal=$1" lanec-run --backend sim --timeout 300 reach "$2" >out || status=$?
    ((status == 128 + $(kill -l "$1")))
}

stops_at_file_size() {
    ends_by XFSZ writes_too_much
    ends_by XFSZ prints_too_much
    [[ ! -s empty && $(<out) == 1234 ]]
}

stops_at_memory() {
    simulate reach takes_too_much >out 2>errors || grep 'stack overflow' errors
    prints 'within the limits' cat out
    [[ -s errors ]]
}

build_image "${targets[0]}" reach "$reach"
check "the host's libc does what the device test asserts" holds_natively
check "so does each instance of an ensemble" holds_in_an_ensemble
check "the accounts and the file system are the host's" lists_the_same
check "--no-host-access refuses every service" is_refused
check "a terminal's read gives up after VTIME" \
    script -qec 'lanec-run --backend sim --timeout 300 reach reads_with_timeout' /dev/null </dev/null
check "RLIMIT_FSIZE ends the run" stops_at_file_size
check "RLIMIT_CPU ends the run" ends_by XCPU takes_too_long
check "RLIMIT_AS and RLIMIT_STACK take effect" stops_at_memory
finish
