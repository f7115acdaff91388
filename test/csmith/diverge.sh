#!/usr/bin/env bash
# usage: diverge.sh COUNT [FIRST_SEED]
# The lanes of one warp run a random program from csmith, each with other values in its variables, as
# instances of an ensemble. So they part at many branches, with few registers and many spills. Each
# must print the checksum that it prints on the host.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=programs.sh
source "$root/test/csmith/programs.sh"

count=$1 seed=${2:-1} levels=(-O2 -O1 "-O2 -fno-inline" -O3 -Os) registers=(32 48 64)
shape=(--max-funcs 6 --max-block-depth 4 --max-array-dim 2 --max-array-len-per-dim 4 --no-consts
    --no-unions --no-packed-struct --concise)
fewest_bytes=12000 most_bytes=50000 fewest_results=12
flags+=(-include "$root/test/csmith/disturb.h")

# The lines of main that add up the variables come once more before the work, and change them.
disturb_variables() {
    awk '/if \(argc == 2/ { $0 = "noise = (unsigned)atoi(argv[1]) * 2654435761U;" }
        /platform_main_end/ { changes = sums; gsub(/transparent_crc/, "DISTURB", changes)
            print changes "func_1();\n" sums; is_in_sums = 0 }
        is_in_sums { sums = sums $0 "\n"; next }
        /^ *func_1\(\);/ { is_in_sums = 1; next }
        { print }'
}

# Fails for a seed whose program is too small or large, or runs for long on the host.
generate() {
    local job
    csmith --seed "$seed" "${shape[@]}" | disturb_variables >program.c || exit
    has_size "$fewest_bytes" "$most_bytes" || return
    build_limited_native
    for job in {1..24}; do
        if ./native "$job" >&3; then echo "$job"; fi
    done >job_list 3>expected
    (($(sort -u expected | wc -l) >= fewest_results))
}

# agrees TARGET FLAGS...
agrees() {
    build_image "$1" image -Wl,--mode=ensemble "${@:2}" "${flags[@]}" program.c
    simulate --blocks 1 --threads 32 --each job_list image | diff expected -
}

for ((compared = 0; compared < count; seed++)); do
    generate || continue
    read -r -a options <<<"${levels[seed % ${#levels[@]}]} -Wl,--registers=${registers[seed % ${#registers[@]}]}"
    for target in "${targets[@]}"; do
        check "seed $seed $target ${options[*]}" agrees "$target" "${options[@]}"
    done
    compared=$((compared + 1))
done
finish
