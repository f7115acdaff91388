#!/usr/bin/env bash
# build_kit.sh FOLDER: builds what hardware.sh needs, for each of LANEC_HARDWARE_TARGETS. What calls
# the host's MPI goes as source.
folder=$(realpath -m "$1")
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

rm -rf "$folder"
mkdir -p "$folder"
cp "$root/test/mpi/programs/bandwidth.c" "$root/build/test/mpi/pinned_copies" "$folder"
env -C "$root/build" cp -R --parents bin/lanec-mpi-setup share/lanec/mpi "$folder"
for target in $("$root/test/hardware/targets"); do
    build_image "$target" "$folder/bandwidth.$target" "$folder/bandwidth.c"
done
