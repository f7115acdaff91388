#!/bin/bash
# What the math functions cost beside libdevice's, counted in PTX on the simulator.
# shellcheck disable=SC2016  # the conditions are awk's
source "$(dirname "$0")/../tap.sh"
source "$root/test/bench/math.sh"

# none_of AWK_CONDITION FILE: the file has lines, and none meets the condition.
none_of() {
    awk "$1"' { print; found = 1 } END { exit found || !NR }' "$2"
}

floats='$1 ~ /f$/ && $1 != "erf"'

floats_use_no_doubles() {
    count_math lanec
    none_of "$floats && \$4 > 0" lanec.counts
}

# Libdevice's exp2f is one approximate instruction.
floats_are_within_twice() {
    none_of "$floats && \$6 > 2 && !(\$1 == \"exp2f\" && \$2 <= 24)" compared
}

compare_with_libdevice() {
    count_math libdevice
    compare_math >compared
}

fast_math_uses_the_hardware() {
    count_math lanec -ffast-math
    none_of '$1 ~ /^(sin|cos|sincos|tan|exp|exp2|exp10|log|log2|log10)f$/ && $3 > 4' lanec.counts
    none_of '$1 == "powf" && $3 > 14' lanec.counts
}

check "no float function uses FP64 for ordinary arguments" floats_use_no_doubles
if has_nvcc; then
    check "libdevice's functions run too" compare_with_libdevice
    check "floats take at most twice libdevice's instructions" floats_are_within_twice
    check "doubles take at most 1.5 times its FP64 operations" none_of "!($floats) && \$6 > 1.5" compared
else
    skip "the costs beside libdevice's" "there is no working nvcc"
fi
check "under -ffast-math the common float functions are a few instructions" fast_math_uses_the_hardware
finish
