#!/usr/bin/env bash
# NVIDIA's assembler must accept every PTX image in the given folder, for the oldest GPU, and every
# twentieth for a new one too.
set -eu -o pipefail

if ! command -v ptxas >/dev/null; then
    echo "ok - ptxas accepts the test images # SKIP ptxas is not installed"
    exit
fi

# Its optimiser takes three quarters of the time. The loader never leaves it out, and without it
# ptxas 13.0 crashes on some good images, so the full run decides.
export quickly=
[[ $(ptxas --help) == *--Ofast-compile* ]] && quickly=--Ofast-compile=max

assemble() {
    local log
    if log=$(ptxas ${quickly:+"$quickly"} -arch="$1" "$2" -o /dev/null 2>&1) ||
        log=$(ptxas -arch="$1" "$2" -o /dev/null 2>&1); then
        echo "ok - ptxas accepts ${2##*/} for $1"
    else
        printf 'not ok - ptxas accepts %s for %s\n%s\n' "${2##*/}" "$1" "$(head <<<"$log")"
    fi
}
export -f assemble

# Each distinct image once. A cubin has been through ptxas already.
images=$(find "$1" -name '*.nvptx64' -exec grep -qI '^\.target' {} \; -exec sha1sum {} + |
    sort | uniq -w 40 | cut -c 43-)
[[ -n $images ]] || { echo "ok - ptxas accepts the test images # SKIP these parts keep none" && exit; }
assemble_all() {
    xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'assemble "$@"' bash "$1"
}
assemble_all sm_75 <<<"$images"
sed -n '1~20p' <<<"$images" | assemble_all sm_90
