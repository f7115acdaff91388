#!/usr/bin/env bash
# Device tests pass with the invariants of libc, the server and the link step asserted.
# Usage: device_test.sh [TEST-OR-FOLDER...]; the default is the parts that hold the invariants.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

cd "$root"
tests=("$@")
(($#)) || tests=(test/{heap,rpc,stdio,toolchain}/device)

passes() {
    build/test/checked/bin/lanec-test --backend sim --target "$1" --seeds 1 --cflags '-iquote .' \
        --plugins build/test/plugins "$2" | grep -v '^ok'
}

for target in "${targets[@]}"; do
    for test in "${tests[@]}"; do
        check "$test on $target" passes "$target" "$test"
    done
done
finish
