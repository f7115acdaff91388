#!/usr/bin/env bash
# Device tests pass with the invariants of libc, the server and the link step asserted.
# Usage: device_test.sh [TEST-OR-FOLDER...]. The default is a sample: the parts that hold the
# invariants, at one level, on two targets.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

cd "$root"
tests=("$@")
levels=()
if (($# == 0)); then
    tests=(test/{heap,rpc,stdio,toolchain}/device) levels=(--opt -O2) targets=("${targets[@]:0:2}")
fi

passes() {
    build/test/checked/bin/lanec-test --backend sim --target "$1" --seeds 1 --cflags '-iquote .' \
        "${levels[@]}" --plugins build/test/plugins "$2" | grep -v '^ok'
}

for target in "${targets[@]}"; do
    for test in "${tests[@]}"; do
        check "$test on $target" passes "$target" "$test"
    done
done
finish
