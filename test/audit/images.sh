#!/usr/bin/env bash
# Audits the NVIDIA images in the given folder, and prints TAP. With LANEC_AUDIT=all, each is compiled
# for the oldest GPU and for a new one, and again for the largest block if its registers would not
# fit that. Otherwise a sample is, each in one of those ways.
set -eu -o pipefail

export audit PATH
audit=$(realpath "$(dirname "$0")/cubin.sh")
PATH=$(dirname "$audit")/../../build/tools/cubin/bin:$PATH
name="the test images' machine code"
if ! command -v ptxas >/dev/null || ! command -v cuobjdump >/dev/null; then
    echo "ok - $name # SKIP ptxas and cuobjdump are not both installed"
    exit
fi

# audit GPU THREADS IMAGE
audit() {
    local log verdict=ok own_gpu
    own_gpu=$(grep -aoEm1 -- '^\.target sm_[0-9]+|-arch sm_[0-9]+' "$3" | sed -n '1s/.* //p')
    # A cubin is for one GPU, and PTX for none before its own.
    if ! grep -qI '^\.target' "$3" || ((${own_gpu#sm_} > ${1#sm_})); then set -- "$own_gpu" "${@:2}"; fi
    log=$("$audit" "$3" "$1" "$2" 2>&1) || verdict="not ok"
    printf '%s\n' "$verdict - ${3##*/} on $1, in blocks of $2"$'\n'"$(sed -n '1,12s/^/# /p' <<<"$log")"
    if [[ ${LANEC_AUDIT:-} == all && $2 == 1 ]] &&
        awk '$3 == "registers," && $2 > 64 { found = 1 } END { exit !found }' <<<"$log"; then
        audit "$1" 1024 "$3"
    fi
}
export -f audit

# Each distinct image once.
images=$(find "$1" -name '*.nvptx64' -exec sha1sum {} + | sort | uniq -w 40 | cut -c 43- | sort)
[[ -n $images ]] || { echo "ok - $name # SKIP these parts keep none" && exit; }

# audit_each LINES GPU THREADS: the lines are an address of sed's.
audit_each() {
    sed -n "$1p" <<<"$images" | xargs -r -d '\n' -n 1 -P "$(nproc)" bash -c 'audit "$@"' bash "$2" "$3"
}

if [[ ${LANEC_AUDIT:-} == all ]]; then
    audit_each 1~1 sm_75 1
    audit_each 1~1 sm_90 1
else
    audit_each 1~48 sm_90 1
    audit_each 13~48 sm_75 1
    audit_each 25~48 sm_90 1024
    audit_each 37~48 sm_75 1024
fi
