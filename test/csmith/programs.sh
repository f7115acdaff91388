# shellcheck shell=bash disable=SC2154  # from tap.sh
# Sourced after tap.sh: what is done with each of csmith's programs, which is in program.c.

flags=(-w -I /usr/include/csmith -include "$root/test/csmith/print_checksum.h")

# has_size FEWEST_BYTES MOST_BYTES
has_size() {
    local bytes
    bytes=$(wc -c <program.c)
    ((bytes >= $1 && bytes <= $2))
}

# Makes `native`, which fails if it runs for long.
build_limited_native() {
    build_native "${flags[@]}" -include "$root/test/csmith/step_limit.h" -fsanitize-coverage=trace-pc \
        -fno-sanitize-link-runtime -fuse-ld=lld program.c -o native || exit
}
