#!/usr/bin/env bash
# Removes each fence of the device code in turn, relaxes each acquire and release, and narrows each
# of system scope to the device. A concurrency test, under a seed, must notice every change.
# Usage: mutate.sh [FILE...]
set -eu -o pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

# With its times kept, so that only what a change touches is built again.
tar -C "$root" --format=posix --exclude=./.git --exclude=./build/tools --exclude=./build/hardware-check \
    --exclude=./build/test/images --exclude='./build/*/[at]san' -c . | tar -C "$copy" -x
cd "$copy"

# likely_tests FILE: those that use it most, which are tried first.
likely_tests() {
    case $1 in
    include/lanec/waiting.h) echo test/rpc/device/ring_laps.c ;;
    include/lanec/*) echo test/rpc/device/{operations,transfers}.c ;;
    libc/internal/ring.c) echo test/rpc/device/ring_laps.c ;;
    libc/internal/lock.*) echo test/rpc/device/lock.c test/stdio/device/shared_stream.c ;;
    libc/malloc/*) echo test/heap/device ;;
    libc/mpi/*) echo test/mpi/scenes_test.sh ;;
    libc/process/*) echo test/rpc/device/ending_without_ports.c ;;
    libc/signal/*) echo test/signals/device ;;
    libc/threads/*) echo test/threads/device/exclusion.c ;;
    libc/workers/sync_grid.c) echo test/threads/device/stencil_by_sync_grid.c ;;
    libc/workers/*) echo test/threads/device/stencil_by_parallel_for.c ;;
    startup/crt/try_copies.c) echo test/loader/copies_test.sh ;;
    libc/stdio/*) echo test/stdio/device ;;
    *) echo test/libc/device ;;
    esac
}

build_libc() {
    ninja -f test/build.ninja build/obj/headers.stamp "libc-${1/gfx*/amdgcn}" >build.log && return
    cat build.log >&2
    exit 1
}

# failure_of TARGET TEST: prints the test that failed, and is true if one did.
failure_of() {
    if [[ $2 == *.sh ]]; then
        ninja -f test/build.ninja build/test/loader/altered_loader >build.log
        if LANEC_TEST_TARGETS=$1 "$2" >report 2>&1; then return 1; fi
        echo "$2"
        return
    fi
    build/bin/lanec-test --backend sim --target "$1" --only-seeded --fail-fast --timeout 40 \
        --format tap --cflags "-iquote ." --plugins build/test/plugins "$2" >report 2>&1 || true
    sed -n 's/^not ok [0-9]* - \([^ ]*\).*/\1/p' report | grep -m 1 .
}

# catch TEST...: sets `catcher` to the first target and test that fail.
catch() {
    local target test failed
    for target in nvptx64 gfx942 gfx1100; do
        build_libc $target
        for test in "$@"; do
            failed=$(failure_of $target "$test") && catcher="$target $failed" && return
        done
    done
    return 1
}

survivors=0 mutants=0
declare -A catchers

# try FILE LINE NAME SED_COMMAND
try() {
    local likely
    read -r -a likely < <(likely_tests "$1")
    cp "$1" original
    sed -i -E "$2$4" "$1"
    mutants=$((mutants + 1))
    if catch "${likely[@]}" || catch test/*/device; then
        echo "ok - $1:$2 $3: caught by $catcher"
        catchers[$catcher]=1
    else
        echo "not ok - $1:$2 $3: survived"
        survivors=$((survivors + 1))
    fi
    cp original "$1"
}

places=("$@")
(($#)) || places=(include/lanec/*.h libc startup/crt)
mapfile -t orderings < <(grep -rHnE \
    '^[^/#]*\blanec_((release|acquire)_fence|\w*(release|acquire|polled)(32|64))\(' "${places[@]}")
for ordering in "${orderings[@]}"; do
    IFS=: read -r file line text <<<"$ordering"
    try "$file" "$line" removed 's/lanec_\w+_fence\([^)]*\)//; s/acquire_polled/load/; s/_(release|acquire)(32|64)/\2/'
    if [[ $text == *SYSTEM* ]]; then
        try "$file" "$line" narrowed 's/LANEC_SYSTEM/LANEC_DEVICE/'
    fi
done

for catcher in "${!catchers[@]}"; do
    read -r target test <<<"$catcher"
    build_libc "$target"
    if failure_of "$target" "$test"; then
        echo "that test fails on $target with no change"
        exit 1
    fi
done

echo "$((mutants - survivors)) of $mutants changes were caught"
((mutants > 0 && survivors == 0))
