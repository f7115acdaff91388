# shellcheck shell=bash
# What the tests of the loader's ensembles share. Sourced after tap.sh.
# shellcheck disable=SC2154,SC2164  # that sets the variables, and ends a check at a failed step

# in_new_folder COMMAND...
in_new_folder() {
    cd "$(mktemp -d -p "$scratch")"
    "$@"
}

# ends_with STATUS COMMAND...: its streams go to the files out and errors.
ends_with() {
    local status=0
    "${@:2}" >out 2>errors || status=$?
    ((status == $1)) || { echo "status $status: $(<errors)" && return 1; }
}

# columns FIELDS: of the joblog, in the order of the jobs, on one line.
columns() {
    tail -n +2 log | sort -n | cut -f "$1" | tr '\t' : | xargs
}

# await COMMAND...
await() {
    local tries
    for ((tries = 0; tries < 3000; tries++)); do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.1
    done
    return 1
}

# Each has been logged once, and has either ended well or says that it has not.
nothing_is_lost_or_repeated() {
    prints "$(seq -s ' ' "$1")" columns 1
    prints '' uniq -d <(sort notes)
    diff <(sort -n out) <(awk -F '\t' 'NR > 1 && !$7 && !$8 { print $1 }' log | sort -n)
    [[ ! -e log.journal ]]
}
