#!/usr/bin/env bash
# Device tests pass with the invariants of libc, the server and the link step asserted.
# Usage: device_test.sh [TEST-OR-FOLDER...]. The default is a sample: the parts that hold the
# invariants, at one level, with the targets taking turns.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

cd "$root"

# passes TARGET ARGUMENTS...
passes() {
    build/test/checked/bin/lanec-test --backend sim --target "$1" --seeds 1 --cflags '-iquote .' \
        --plugins build/test/plugins "${@:2}" | grep -v '^ok'
}

for test; do
    check "$test" passes "${targets[*]}" "$test"
done
if (($# == 0)); then
    turn=0
    for part in stdio heap rpc toolchain; do
        target=${targets[turn++ % ${#targets[@]}]}
        check "$part on $target" passes "$target" --opt -O2 "test/$part/device"
    done
fi
finish
