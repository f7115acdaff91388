# shellcheck shell=bash
# The input of programs/sums.cu, and what it should make of it.

write_numbers() {
    awk 'BEGIN { for (i = 0; i < 1024; i++) printf "%-31s\n", 3 * i - 7 " " i / 4 " w" i " " i % 9 + 1 }' >numbers.txt
}

has_right_sums() {
    diff <(awk '{ printf "%d %.2f %s %d %d %d\n", NR - 1, $1 + $2, $3, length($3), -$4, (NR - 1) % 2 }' numbers.txt) \
        <(sort -n sums.txt)
}
