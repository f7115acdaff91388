#!/bin/bash
# Random operations on a FILE give the results of the host's libc. After a failure, run both
# programs on that seed with -v to find the operation.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"
built=$root/build/test/stdio

# agrees FIRST_SEED SEEDS OPERATIONS LARGEST_TRANSFER COMMAND...
agrees() {
    "$built/file_operations.native" "${@:1:4}" >expected && [[ $(wc -l <expected) == "$2" ]] &&
        "${@:5}" "${@:1:4}" >found && diff expected found
}

check "host build: a million operations" agrees 1 2000 500 20000 "$built/file_operations.lanec"
check "host build: transfers larger than any buffer or trip" \
    agrees 5001 20 2000 2000000 "$built/file_operations.lanec"

for target in "${targets[@]}"; do
    build_image "$target" operations "$root/test/stdio/programs/file_operations.c"
    check "$target: 2,000 operations" agrees 1 5 400 20000 simulate operations
    check "$target: with no room for a buffer" agrees 6 1 200 300 simulate --heap 64K operations
done
finish
