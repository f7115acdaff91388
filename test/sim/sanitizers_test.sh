#!/usr/bin/env bash
# The simulator's quicker suites pass under the sanitizers; `ninja sanitizers` runs them all.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

passes() {
    cd "$root" && "build/test/sim/simulator_$1" "${@:2}" | grep -v '^ok'
}

skip_all_without_cuda "the simulator under the sanitizers"
check "AddressSanitizer and UndefinedBehaviorSanitizer" \
    passes asan instructions memory faults waiting driver loading rules linking
check "ThreadSanitizer" passes tsan faults waiting driver
finish
