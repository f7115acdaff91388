#!/usr/bin/env bash
# Removes each fence of the device code in turn, and narrows each system fence to the device. The
# concurrency tests, on the simulator's late-visibility memory, must notice every change.
# Usage: mutate.sh [FILE...]
set -eu -o pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

# With its times kept, so that only what a change touches is built again.
tar -C "$root" --format=posix --exclude=./.git --exclude=./build/tools --exclude=./build/hardware-check \
    --exclude=./build/test/images --exclude='./build/*/[at]san' -c . | tar -C "$copy" -x
cd "$copy"

# first_failure FILE: prints the first test that fails, trying the file's own part first.
first_failure() {
    local own=rpc folder
    [[ $1 == libc/malloc/* ]] && own=heap
    for folder in test/$own/device $(printf '%s\n' test/*/device | grep -v "/$own/"); do
        build/bin/lanec-test --backend sim --target gfx942,nvptx64,gfx1100 --only-seeded --fail-fast \
            --timeout 60 --format tap --cflags "-iquote ." --plugins build/test/plugins "$folder" \
            >report 2>&1
        grep -m 1 '^not ok' report && return
    done
    return 1
}

survivors=0 mutants=0

# try FILE LINE NAME SED_COMMAND
try() {
    local failure
    sed -i "$2$4" "$1"
    ninja device-libc >build.log || { cat build.log && exit 1; }
    mutants=$((mutants + 1))
    if failure=$(first_failure "$1"); then
        echo "ok - $1:$2 $3: caught by ${failure#* - }"
    else
        echo "not ok - $1:$2 $3: survived"
        survivors=$((survivors + 1))
    fi
    cp "$root/$1" "$1"
}

if failure=$(first_failure none); then
    echo "the tests fail with no change: $failure"
    exit 1
fi

places=("$@")
(($#)) || places=(include/lanec/port.h include/lanec/client.h libc)
while IFS=: read -r file line text; do
    try "$file" "$line" removed 's/lanec_.*;/;/'
    [[ $text == *SYSTEM* ]] && try "$file" "$line" narrowed 's/LANEC_SYSTEM/LANEC_DEVICE/'
done < <(grep -rHnE '^ *lanec_(release|acquire)_fence\(' "${places[@]}")

echo "$((mutants - survivors)) of $mutants changes were caught"
((mutants > 0 && survivors == 0))
