#!/usr/bin/env bash
# usage: amd_errors_test.sh [--all]; without that, every sixth script is tried.
# An #error that only AMD's compiler sees fails every test that builds a program for AMD.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

printf '%s\n' '#ifdef __AMDGPU__' '#error planted for AMD' '#endif' >planted.h
echo 'int main(void) {}' >passes.c

# clang adds these arguments to every command, whoever runs it.
with_error() {
    CCC_OVERRIDE_OPTIONS="# +-include +$scratch/planted.h" "$@"
}

# The script is cut off at its first failure, which the error must have caused.
notices() {
    { LANEC_TEST_TARGETS=gfx942 with_error "$1" 2>&1 || true; } | sed '/planted for AMD/h; /^not ok/,${
        x; /planted/{ s/.*/noticed/; q; }; x; }' | tee report
    grep -qx noticed report
}

device_test_fails() {
    local status=0
    with_error lanec-test --backend sim --target nvptx64,gfx942 passes.c >report || status=$?
    ((status == 1))
    prints $'ok 1 - passes.c nvptx64 -O2\nnot ok 2 - passes.c gfx942 -O2' grep 'ok [0-9]' report
}

# tap.sh is what watches a script's steps, and a part's own helpers begin by sourcing it.
every_script_is_watched() {
    local script
    for script in "$root"/test/*/*_test.sh; do
        grep -qE '^(source|\.) |^exec ' "$script" || { echo "$script" && return 1; }
    done
}

check "a device test fails" device_test_fails
check "every script has its steps watched" every_script_is_watched
scripts=$(grep -lE 'build_image +"?[$](target|gpu)' "$root"/test/*/*_test.sh)
[[ ${1:-} == --all ]] || scripts=$(sed -n 1~6p <<<"$scripts")
while read -r script; do
    check "${script#"$root/"} fails" notices "$script" </dev/null
done <<<"$scripts"
finish
