# shellcheck shell=bash
# Runs and judges the embedding examples, on the libraries in $prefix.
# shellcheck source=../tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tap.sh"

prefix=$root/build

# simulated COMMAND...: any application runs on the simulator through the library path.
simulated() {
    rm -f desks.log
    LD_LIBRARY_PATH="$prefix/lib:$prefix/lib/lanec/sim" timeout 300 "$@"
}

# serves_desks COUNT COMMAND...: each of 80 threads got its own ticket at each desk.
serves_desks() {
    local desks=$1 desk
    shift
    simulated "$@" >out || return
    for ((desk = 0; desk < desks; desk++)); do
        diff <(seq 0 79) <(awk "/^desk $desk gave/ { print \$5 }" out | sort -n) &&
            diff <(seq 0 79) <(awk "/^desk $desk gave/ { print \$8 }" out | sort -n) &&
            grep -qx "desk $desk handed out 80 tickets" out &&
            grep -qx "desk $desk opened" desks.log || return
    done
}

# plugin_serves IMAGE: through ./plugin.so.
plugin_serves() {
    prints $'desk 7 gave ticket 0\ndesk 7 gave ticket 1' \
        simulated lanec-run --backend sim --plugin ./plugin.so --threads 2 "$1"
}
