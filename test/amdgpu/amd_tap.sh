# shellcheck shell=bash
# shellcheck source=../tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tap.sh"

# shellcheck disable=SC2034  # for the tests that source this file
programs=$root/test/amdgpu/programs
gpus=()
for target in "${targets[@]}"; do
    [[ $target == nvptx64 ]] || gpus+=("$target")
done

# sanitized asan|tsan ARGUMENTS...: simulate, with the loader and simulator built for a sanitizer.
sanitized() {
    "$root/build/test/$1/bin/lanec-run" --backend sim --timeout 300 "${@:2}" || return
}
