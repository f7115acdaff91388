#!/usr/bin/env bash
# Device tests pass through a loader, server and simulator built with sanitizers.
# Usage: sanitizers_test.sh [TEST-OR-FOLDER...]; the default is a sample that uses every service.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

cd "$root" || exit
tests=("$@")
(($#)) || tests=(test/rpc/device/{operations,refusals}.c test/startup/device/all_threads_exit.c)
# The loader ends without destroying its server, which is what joins the threads of blocking calls.
export TSAN_OPTIONS='halt_on_error=1 report_thread_leaks=0'

runner_options=(--target "${targets[*]}" --backend sim --seeds 1)
check "the images build" lanec-test "${runner_options[@]}" --cflags '-iquote .' \
    --plugins build/test/plugins --keep "$scratch/images" --build-only "${tests[@]}"

# lanec-test starts the lanec-run beside it.
passes_under() {
    cp build/bin/lanec-test "build/test/$1/bin/" &&
        "build/test/$1/bin/lanec-test" "${runner_options[@]}" "$scratch/images" | grep -v '^ok'
}

check "AddressSanitizer and UndefinedBehaviorSanitizer" passes_under asan
check "ThreadSanitizer" passes_under tsan
finish
