# shellcheck shell=bash
# Benchmarks print samples, one a line: what|unit|target|where it ran|value.

# sample WHAT UNIT TARGET WHERE EXPRESSION
sample() {
    printf '%s|%s|%s|%s|' "$1" "$2" "$3" "$4"
    awk "BEGIN { printf \"%.17g\\n\", $5 }"
}

# Turns samples into a Markdown table, with the rows in the order in which they first appear.
tabulate() {
    awk -F '|' '
        function shown(value) { return sprintf(value >= 100 ? "%.0f" : "%.3g", value) }
        {
            key = $1 FS $2 FS $3 FS $4
            if (!(key in count)) keys[++rows] = key
            for (i = ++count[key]; i > 1 && sorted[key, i - 1] > $5 + 0; i--)
                sorted[key, i] = sorted[key, i - 1]
            sorted[key, i] = $5 + 0
        }
        END {
            print "| measure | median | least to most | target | ran on |\n|---|---|---|---|---|"
            for (row = 1; row <= rows; row++) {
                key = keys[row]; n = count[key]; split(key, field, FS)
                median = (sorted[key, int((n + 1) / 2)] + sorted[key, int(n / 2) + 1]) / 2
                spread = n == 1 ? "one run" : shown(sorted[key, 1]) " to " shown(sorted[key, n])
                printf "| %s | %s%s | %s | %s | %s |\n", field[1], shown(median),
                    (field[2] == "" ? "" : " ") field[2], spread, field[3], field[4]
            }
        }'
}
