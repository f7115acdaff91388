#!/usr/bin/env bash
# hardware.sh BACKEND TARGET: runs the embedding examples, as part of the hardware check.
set -eu -o pipefail
examples=$PWD/test/embedding/examples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

lanec-run --backend "$1" --plugin "$examples/plugin.so" "$examples/program.$2" |
    grep -x 'desk 7 gave ticket 0'

application=$examples/hsa_app
[[ $2 == nvptx64 ]] && application=$examples/cuda_app
if [[ ! -x $application ]]; then
    echo "${application##*/} was not run: this folder was built without cuda.h"
    exit
fi
"$application" "$examples/kernel.$2" >out
[[ $(grep -c '^desk 0 gave ticket' out) == 80 ]]
grep -x 'desk 0 opened' desks.log
grep 'handed out 80 tickets' out

# NVIDIA's runtime library does not run on the simulator. On any card but sm_75, the driver compiles
# and links the PTX.
if [[ $2 == nvptx64 && $1 != sim ]]; then
    # shellcheck source=sums.sh
    source "$examples/sums.sh"
    write_numbers
    "$examples/sums_main" | diff - <(printf '%s\n' opened 'from the first kernel: No such file or directory')
    has_right_sums
    echo "the runtime API's form has run"
fi
