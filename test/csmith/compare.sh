#!/usr/bin/env bash
# usage: compare.sh COUNT
# Random programs from csmith must print on each target the checksum that they print on the host:
# at -O0 and at -O2 in turn.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=programs.sh
source "$root/test/csmith/programs.sh"

count=$1 levels=(-O0 -O2)
# Compiling costs far more than running, so the programs are kept to about a hundred lines.
shape=(--max-funcs 3 --max-block-depth 3 --max-expr-complexity 6 --max-array-dim 2
    --max-array-len-per-dim 4 --no-argc --concise)
fewest_bytes=3500 most_bytes=10000

# csmith takes the addresses of packed members. Using one is undefined, and faults on NVIDIA.
may_misalign() {
    grep -q 'pragma pack' program.c && grep -qE '&[glp]_[0-9]+(\[[0-9]+\])*\.f' program.c
}

# Fails for a seed whose program is trivial, huge, undefined, or runs for long on the host.
generate() {
    local seed=$1
    csmith --seed "$seed" "${shape[@]}" >program.c || exit
    has_size "$fewest_bytes" "$most_bytes" && ! may_misalign || return
    build_limited_native
    expected=$(./native)
}

agrees() {
    local target=$1 level=$2
    build_image "$target" image "$level" "${flags[@]}" program.c && prints "$expected" simulate image
}

for ((seed = 1, compared = 0; compared < count; seed++)); do
    generate "$seed" || continue
    level=${levels[compared % 2]}
    for target in "${targets[@]}"; do
        check "seed $seed $target $level" agrees "$target" "$level"
    done
    compared=$((compared + 1))
done
finish
