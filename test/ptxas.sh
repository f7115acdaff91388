#!/usr/bin/env bash
# NVIDIA's assembler must accept every PTX image in the given folder, for an old GPU and a new one.
set -eu -o pipefail

if ! command -v ptxas >/dev/null; then
    echo "ok - ptxas accepts the test images # SKIP ptxas is not installed"
    exit
fi

# Its optimiser takes three quarters of the time.
export quickly=
[[ $(ptxas --help) == *--Ofast-compile* ]] && quickly=--Ofast-compile=max

assemble() {
    local log
    if log=$(ptxas ${quickly:+"$quickly"} -arch="$1" "$2" -o /dev/null 2>&1); then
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
for architecture in sm_75 sm_90; do
    xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'assemble "$@"' bash "$architecture" <<<"$images"
done
