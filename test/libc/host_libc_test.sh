#!/usr/bin/env bash
# The checksums that each target must print are those of the host's own libc.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

sample=$root/test/libc/device/same_as_host_libc
check 'the sample builds natively' build_native -O1 -idirafter "$root/include" "$sample.c" -o native
check "its expected output is the host libc's" prints "$(cat "$sample.stdout")" ./native
finish
