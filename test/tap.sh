# shellcheck shell=bash
# Sourced by every *_test.sh: TAP output, a scratch folder, and the built tools first on PATH.
set -u -o pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export PATH="$root/build/bin:$PATH"
# shellcheck disable=SC2034  # for the tests that source this file
read -r -a targets <<<"${LANEC_TEST_TARGETS:-nvptx64 gfx942 gfx1100}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
tap_count=0
tap_failures=0

# check NAME COMMAND...: one test, which passes if the command does.
check() {
    local name=$1 log
    shift
    tap_count=$((tap_count + 1))
    if log=$("$@" 2>&1); then
        echo "ok $tap_count - $name"
    else
        tap_failures=$((tap_failures + 1))
        echo "not ok $tap_count - $name"
        head -n 40 <<<"$log" | sed 's/^/# /'
    fi
}

# skip NAME REASON
skip() {
    tap_count=$((tap_count + 1))
    echo "ok $tap_count - $1 # SKIP $2"
}

# skip_all_without_cuda NAME
skip_all_without_cuda() {
    "$root/test/cuda_include.sh" >/dev/null && return
    skip "$1" "the CUDA toolkit is not installed"
    finish
}

finish() {
    echo "1..$tap_count"
    exit $((tap_failures != 0))
}

# target_flags TARGET: the compiler flags for nvptx64 or gfxNNN, one per line.
target_flags() {
    case $1 in
    nvptx64) echo --target=nvptx64 ;;
    *) printf '%s\n' --target=amdgcn "-mcpu=$1" ;;
    esac
}

# build_image TARGET OUTPUT ARGUMENTS...: compiles and links, at -O2 unless told otherwise.
# Under test/run a copy of each PTX image is kept for the ptxas check.
build_image() {
    local target=$1 output=$2 flags
    shift 2
    mapfile -t flags < <(target_flags "$target")
    lanec-clang "${flags[@]}" -O2 -iquote "$root" "$@" -lc -o "$output" || return
    if [[ $target == nvptx64 && -n ${LANEC_TEST_IMAGES:-} ]]; then
        cp "$output" "$LANEC_TEST_IMAGES/${output##*/}.$(cksum <"$output" | cut -d' ' -f1).nvptx64"
    fi
}

# simulate ARGUMENTS...: lanec-run on the simulator, with a limit that only a hang reaches.
simulate() {
    lanec-run --backend sim --timeout 300 "$@"
}

# fails_with STATUS PATTERN COMMAND...: the command exits with STATUS and stderr matches PATTERN.
fails_with() {
    local expected=$1 pattern=$2 errors status=0
    shift 2
    errors=$("$@" 2>&1 >/dev/null) || status=$?
    [[ $status == "$expected" && $errors =~ $pattern ]] && return
    echo "wanted status $expected and /$pattern/, got status $status and: $errors"
    return 1
}

# prints EXPECTED COMMAND...: the command succeeds and its stdout is EXPECTED.
prints() {
    local expected=$1 output
    shift
    output=$("$@") || { echo "status $?, output: $output"; return 1; }
    diff <(echo "$expected") <(echo "$output")
}

# counter NAME FILE: a value from the --stats lines saved in FILE.
counter() {
    awk -v name="$1:" '$1 == name { print $2; found = 1 } END { exit !found }' "$2"
}
