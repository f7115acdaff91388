#!/usr/bin/env bash
# hardware.sh BACKEND TARGET --list|bandwidth: MPI's large messages, as part of the hardware check.
set -eu -o pipefail
backend=$1 target=$2 item=$3 kit=$PWD/test/mpi/kit size=$((16 << 20))

if [[ $item == --list ]]; then
    echo bandwidth
    exit
fi
if ! command -v mpicc >/dev/null || ! command -v mpirun >/dev/null; then
    echo "Verdict: MPI's bandwidth was not measured, as this machine has no mpicc and mpirun"
    exit
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
[[ -z ${TRACE:-} ]] || set -x

# Two ranks would take turns on one GPU, so there a rank sends to itself.
gpus=$(lanec-run --backend "$backend" --list-devices | grep -cE "^(gpu|sim) .* $([[ $target == nvptx64 ]] && echo sm_ || echo gfx)")
ranks=$((gpus > 1 ? 2 : 1))
export LANEC_MPI_LIBRARY=$scratch/mpi.so OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
"$kit/bin/lanec-mpi-setup" -o "$LANEC_MPI_LIBRARY"
mpicc -O2 "$kit/bandwidth.c" -o native

ours=$(mpirun -n $ranks lanec-run --backend "$backend" ${TRACE:+"$TRACE"} "$kit/bandwidth.$target" $size)
send=$(mpirun -n $ranks ./native $size)
copies=$("$kit/pinned_copies" "$kit/bandwidth.$target" $size)
LC_ALL=C awk -v size=$size -v ranks=$ranks -v ours="$ours" -v send="$send" -v copies="$copies" 'BEGIN {
    printf "Verdict: MPI passes 16 MiB at %.3g GB/s on %d GPU(s), ", size / ours / 1e9, ranks
    printf "%.0f%% of pinned copies and a native send (target 70%%)\n", 100 * (send + copies) / ours
}'
