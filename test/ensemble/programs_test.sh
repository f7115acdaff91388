#!/usr/bin/env bash
# Ordinary programs give as an ensemble what they give under GNU parallel. With --all, so do
# stb_image and Duktape, which take minutes to build.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=native.sh
source "$root/test/ensemble/native.sh"

programs=$root/test/ensemble/programs
duktape=/usr/share/duktape
count=70

# compare PROGRAM ARGUMENT BUILD_ARGUMENTS...: on one warp, so with more instances than lanes.
compare() {
    local target
    build_for_comparison "$1" -ffp-contract=off "${@:3}"
    run_natively "$1" "$count" "$2"
    for target in "${targets[@]}"; do
        build_ensemble "$target" "$1" -ffp-contract=off "${@:3}"
        check "$target: $1" runs_as_natively "$target" "$1" "$count" "--blocks 1 --threads 32 --seed 11" "$2"
    done
}

if [[ ${1:-} != --all ]]; then
    compare sweep "{#} 50" "$programs/sweep.c"
    compare tally "{#}" "$programs/tally.cpp"
    finish
fi

# /usr/include holds the host's libc as well, so the packages' headers get a folder of their own.
mkdir include pictures scripts
ln -s /usr/include/stb "$duktape"/{duktape,duk_config}.h include
build_native -isystem include "$programs/make_pictures.c" -lm -o make_pictures
env -C pictures ../make_pictures "$count"
compare thumbnail "../pictures {#}" -isystem "$scratch/include" "$programs/thumbnail.c"

for number in $(seq "$count"); do
    { echo "var n = $number;" && cat "$programs/chores.js"; } >"scripts/$number.js"
done
compare duktape "../scripts/{#}.js" -isystem "$scratch/include" "$root/test/ports/programs/duktape.c" "$duktape/duktape.c"
finish
