#!/usr/bin/env bash
# However a script is written, a step that fails in it fails the test.
# shellcheck source=../tap.sh
# shellcheck disable=SC2016  # the scripts under test are text here
source "$(dirname "$0")/../tap.sh"

printf '%s\n' '#ifdef __AMDGPU__' '#error not for AMD' '#endif' 'int main(void) {}' >program.c

run_script() {
    printf 'source %q\nprogram=%q\n%s\nfinish\n' "$root/test/tap.sh" "$scratch/program.c" "$1" >script
    bash script >&2
}

# is_caught PATTERN SCRIPT
is_caught() {
    fails_with 1 "not ok.*$1" run_script "$2"
}

check "a sound script passes" run_script 'f() { false || true; }; check a f; check b fails_with 1 "" false'
check "a step outside any check" is_caught 'script:3: status 1 from: false' 'false; check a true'
check "a step of a checked function" is_caught 'from: false' 'f() { false; true; }; check a f'
check "a step under prints" is_caught 'from: false' 'f() { false; echo x; }; check a prints x f'
check "the start of a pipe" is_caught 'status 1' 'f() { false | cat; true; }; check a f'
check "a command in an argument" is_caught 'from: false' 'check a prints "$(false)" true'
check "a command in <(...)" is_caught 'from: false' 'check a diff <(false) /dev/null'
check "a check in a condition" is_caught 'stands in a condition' 'f() { false; true; }; check a f || true'
check "the checks after a failed one still run" is_caught 'ok 2 - b' 'check a false; check b true'
check "a build whose status is dropped" is_caught 'not built for gfx942' \
    'f() { build_image gfx942 x "$program" || true; }; check a f'
check "a failed build leaves no older image" is_caught 'not ok 2' \
    'build_image nvptx64 x "$program"; check a build_image gfx942 x "$program"; check b simulate x'
finish
