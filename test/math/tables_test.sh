#!/usr/bin/env bash
# The generated files are what their generators print. `ninja math-tables` renews them.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"

for type in float double; do
    check "the $type tables are those derived with MPFR" \
        prints "$(cat "$root/libc/math/${type}_tables.h")" "$root/build/test/math/coefficients" $type
done
check "the checksums asked of the GPUs are the host build's" \
    prints "$(cat "$root/test/math/device/same_as_host.stdout")" "$root/build/test/math/checksums"
finish
