#!/usr/bin/env bash
# The checked build reports a broken invariant, and the shipped build carries no assertions.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

checked=$root/build/test/checked

reports_broken_heap() {
    PATH=$checked/bin:$PATH
    build_image "$1" image "$root/test/checked/programs/broken_heap.c"
    fails_with 134 'libc/malloc/[a-z_]+\.c:[0-9]+: broken invariant: .*capacity' simulate image
}

# text_of FILE: a program's bytes, or the LLVM assembly of an archive's bitcode.
text_of() {
    if [[ $1 != */libc.a ]]; then
        cat "$1"
    else
        "$llvm/llvm-link" -S --disable-verify "$1"
    fi
}

# only_checked_asserts FILE PATTERN
only_checked_asserts() {
    text_of "$checked/$1" >with
    text_of "$root/build/$1" >without
    prints with grep -lE "$2" with without
}

for target in "${targets[@]}"; do
    check "$target: a broken invariant ends the program, and is named" reports_broken_heap "$target"
done
check "so does one of the server" fails_with 134 'rpc/server/.*is_open' "$checked/broken_server"
check "and one of the link step" fails_with 1 'invariant broken: argv' "$checked/broken_link_step"
for file in lib/lanec/{nvptx64/libc.a,amdgcn/libc.a,bin/lanec-link}; do
    check "$file asserts in the checked build alone" only_checked_asserts "$file" \
        'broken invariant|invariant broken'
done
check "the server asserts in the checked build alone" only_checked_asserts lib/liblanec-server.a __assert_fail
finish
