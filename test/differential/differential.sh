# shellcheck shell=bash
# Builds and compares the programs of host/generate.c.
# shellcheck source=../tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tap.sh"

here=$root/test/differential
build_native -c -iquote "$root" "$here/host/reference.c"

# generate SEED: writes the program, and sets `expected` to the host's result for each thread.
generate() {
    "$root/build/test/differential/generate" "$1" >program.c
    build_native -w -iquote "$root" -DCOMPUTE=compute_O0 -fsanitize=undefined -fsanitize-trap=all \
        -fuse-ld=lld program.c reference.o -o native
    mapfile -t expected < <(./native)
}

# build_levels TARGET FLAGS...: one image that holds the program at each level.
build_levels() {
    local flags level
    mapfile -t flags < <(target_flags "$1")
    [[ -f compare.$1.o ]] ||
        lanec-clang "${flags[@]}" -O2 -iquote "$root" -c "$here/programs/compare.c" -o "compare.$1.o"
    for level in O1 O2 O3 Os; do
        lanec-clang "${flags[@]}" -w -iquote "$root" "-$level" "-DCOMPUTE=compute_$level" \
            -c program.c -o "$level.o"
    done
    LANEC_TEST_IMAGES='' build_image "$1" image O{1,2,3,s}.o "compare.$1.o" "${@:2}"
}

run_image() {
    simulate --threads "${#expected[@]}" image "${expected[@]}"
}

agrees() {
    build_levels "$1"
    run_image
}
