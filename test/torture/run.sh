#!/usr/bin/env bash
# Runs the tests of GCC's gcc.c-torture/execute that pass on the host with the same clang.
# Each runs at -O1, -O2 and -Os. Arguments go to lanec-test. The tests are unpacked, and tried on the host, once.
set -eu -o pipefail
cd "$(dirname "$0")/../.."

work=build/test/torture
suite=$work/gcc.c-torture/execute
# The tests are old C, which clang has begun to refuse by default.
flags="-w -Wno-implicit-int -Wno-implicit-function-declaration -Wno-int-conversion"
flags+=" -Wno-incompatible-pointer-types -Wno-return-mismatch -I$suite -I$suite/ieee"

# select_test SOURCE: copies the test, with the language flags it asks for, if it passes on the host.
select_test() {
    local source=$1 name=${1#"$suite"/} own_flags
    name=${name//\//-}
    own_flags=$(grep -E 'dg-(additional-)?options' "$source" |
        grep -oE -- '-(fwrapv|fno-strict-[a-z]+|fgnu89-inline|fsigned-char|std=[a-z0-9]+)' | xargs)
    # shellcheck disable=SC2086  # both are lists of words
    if build/llvm/bin/clang -O2 -fsigned-char -fuse-ld=lld $flags $own_flags "$source" -lm -o "$work/$name.host" &&
        (cd "$work" && timeout 60 "./$name.host"); then
        { echo "${own_flags:+// flags: $own_flags}" && cat "$source"; } >"$work/selecting/$name"
    fi </dev/null &>/dev/null
    rm -f "$work/$name.host"
}

select_tests() {
    local archives=(/usr/src/gcc-12/gcc-*.tar.xz)
    [[ -f ${archives[0]} ]] || { echo "install the package gcc-12-source" >&2 && exit 2; }
    rm -rf "$work"
    mkdir -p "$work/selecting"
    tar -xf "${archives[0]}" -C "$work" --strip-components 3 --wildcards \
        '*/testsuite/gcc.c-torture/execute/*' '*/testsuite/gcc.dg/*.h'
    export -f select_test
    export work suite flags
    # shellcheck disable=SC2016  # the inner shell expands it
    printf '%s\n' "$suite"/*.c "$suite"/ieee/*.c |
        xargs -P "$(nproc)" -n 1 bash -c 'select_test "$1" 2>/dev/null' bash
    mv "$work/selecting" "$work/tests"
}

[[ -d $work/tests ]] || select_tests
exec build/bin/lanec-test --backend sim --opt -O1,-O2,-Os --cflags "$flags" \
    --known-failures test/torture/known-failures "$@" "$work/tests"
