#!/usr/bin/env bash
# Programs from Debian's packages, unedited, give on each GPU what their native build gives: the
# same output and the same files. The targets take turns; with --all, each runs every program, the
# slow ones too, and ptxas sees each image.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"

scope=${1:-} turn=0
programs=$root/test/ports/programs
duktape=/usr/share/duktape
json=$duktape/duk_source_meta.json
export TZ=EST5EDT,M3.2.0,M11.1.0

# /usr/include holds the host's libc as well, so the packages' headers get a folder of their own.
mkdir include
ln -s /usr/include/{stb,xxhash.h,qoi.h,jsmn.h,uthash.h} "$duktape"/{duktape,duk_config}.h include

# Results are the same to the bit only if both sides round each operation.
flags=(-ffp-contract=off -isystem "$scratch/include")

# run_in FOLDER COMMAND...
run_in() {
    mkdir "$1" && (cd "$1" && "${@:2}" >stdout) && [[ -s $1/stdout ]]
}

# matches_native NAME TARGET INPUT SOURCES...
matches_native() {
    local name=$1 target=$2 input=$3
    shift 3
    if [[ ! -d $name.native.out ]]; then
        build_native "${flags[@]}" "$@" -lm -o "$name.native" &&
            run_in "$name.native.out" "../$name.native" "$input" || return
    fi
    build_image "$target" "$name.$target" "${flags[@]}" "$@" -lm &&
        run_in "$name.$target.out" simulate "../$name.$target" "$input" &&
        diff -r "$name.native.out" "$name.$target.out"
}

# port NAME INPUT [SOURCES...]
port() {
    local name=$1 input=$2 target chosen=("${targets[turn++ % ${#targets[@]}]}")
    [[ $scope != --all ]] || chosen=("${targets[@]}")
    for target in "${chosen[@]}"; do
        check "$name on $target" matches_native "$name" "$target" "$input" "$programs/$name.c" "${@:3}"
    done
}

ptxas_accepts_all() {
    "$root/test/ptxas.sh" "$scratch" >verdicts && ! grep -v '^ok[^#]*$' verdicts
}

port jsmn "$json"
port uthash "$json"
port qoi ""
port xxhash "$json"
port stb_truetype /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
port stb_vorbis /usr/share/sounds/freedesktop/stereo/bell.oga
port stb_image ""
if [[ $scope == --all ]]; then
    port duktape "$programs/script.js" "$duktape/duktape.c"
    check "ptxas accepts every port" ptxas_accepts_all
fi
finish
