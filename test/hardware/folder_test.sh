#!/usr/bin/env bash
# A small hardware check can be assembled and moved, and tells a pass from a failure.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# assemble FILE...: into "made".
assemble() {
    LANEC_HARDWARE_TARGETS=${targets[*]} "$root/test/hardware/assemble" "$scratch/made" \
        test/loader/device/grid_has_three_axes.c "$@"
}

# reports STATUS PATTERN ARGUMENTS...
reports() {
    local expected=$1 pattern=$2 status=0 report
    shift 2
    report=$(TMPDIR=$scratch PATH=/usr/bin:/bin 'moved here/run' "$@") || status=$?
    echo "$report"
    [[ $status == "$expected" && $report =~ $pattern ]]
}

needs_no_compiler() {
    local libraries
    libraries=$(ldd made/bin/*) && ! grep -i 'llvm\|clang' <<<"$libraries" &&
        prints $'lanec-run\nlanec-test' ls made/bin
}

reuses_images() {
    local before
    before=$(stat -c %y made.images/*.O2.*) && assemble "$@" &&
        [[ $(stat -c %y made.images/*.O2.*) == "$before" ]]
}

# A sample of `ninja cards`. The AMD cards get their family's images, as most Radeons must.
passes_on_every_card() {
    LANEC_HARDWARE_TARGETS='nvptx64 gfx9-4-generic gfx11-generic' "$root/test/hardware/assemble" \
        "$scratch/cards" test/loader/device/{defaults_suit_ordinary_programs,grid_has_three_axes}.c
    TMPDIR=$scratch "$root/test/hardware/on_every_card" cards >report || { cat report && return 1; }
    prints 8 grep -c '^# 4 passed, 0 failed' report
}

mkdir part
cat >part/hardware.sh <<'SCRIPT'
#!/bin/sh
echo "checked $1 $2" && test -x lib/liblanec-server.so.1 && test -z "$BROKEN"
SCRIPT

check "the folder is assembled" assemble
check "it needs no compiler" needs_no_compiler
check "assembling again builds no image" reuses_images "$scratch/part/hardware.sh" \
    build/lib/liblanec-server.so.1
mv made 'moved here'
every_target=$(printf '%s.# 3 passed, 0 failed.*checked sim .*' "${targets[@]}")
check "it passes on the simulator, and says where" \
    reports 0 "version: lanec-run .*${every_target}PASSED on the simulator" --backend sim
BROKEN=1 check "a failing check fails it" reports 1 'FAILED on the simulator: part on' \
    --backend=sim part
LANEC_SIM_FAIL_CALL=30 check "a failing test fails it" reports 1 'not ok 1.*replay: .*FAILED' \
    --backend sim three_axes
check "it passes as every card" passes_on_every_card
if lanec-run --backend gpu --list-devices >/dev/null 2>&1; then
    check "it passes on this machine's GPU" reports 0 'PASSED on hardware'
else
    check "with no GPU it does not pass" reports 2 'no NVIDIA GPU.*NOTHING RAN'
fi
finish
