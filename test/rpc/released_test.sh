#!/usr/bin/env bash
# Images that earlier releases linked still run. They are never rebuilt: a new protocol version adds
# its own, linked from programs/released.c.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

still_runs() {
    local status=0
    xz -dc "$1" >image
    simulate --blocks 2 --threads 33 image argument >out || status=$?
    ((status == 7))
    diff out <(printf '%s\n' argument write read stat paths errno clock shell)
}

for image in "$root"/test/rpc/released/*.xz; do
    check "${image##*/} still runs" still_runs "$image"
done
finish
