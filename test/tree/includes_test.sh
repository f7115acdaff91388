#!/usr/bin/env bash
# Each folder of the product includes only what the table in docs/architecture.md allows it.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# may_include FILE HEADER: both are paths from the root.
may_include() {
    case $1 in
    include/*) [[ $2 == include/* ]] ;;
    rpc/wire/*) [[ $2 == @(include|rpc/wire)/* ]] ;;
    rpc/server/*) [[ $2 == @(include/lanec|rpc/wire|rpc/server)/* ]] ;;
    rpc/services/*) [[ $2 == @(include/lanec|rpc/wire|rpc/services)/* || $2 == rpc/server/service.h ]] ;;
    rpc/mpi/*) [[ $2 == @(include/lanec|rpc/wire|rpc/mpi)/* || $2 == rpc/services/mpi_library.h ]] ;;
    libc/*) [[ $2 == @(include|rpc/wire|libc)/* ]] ;;
    startup/crt/*) [[ $2 == @(include|libc|startup/crt)/* ]] ;;
    startup/toolchain/*) [[ $2 == startup/toolchain/* || $2 == libc/internal/link_step@(.h|/*) || $2 == include/lanec/protocol.h ]] ;;
    loader/sim/*) [[ $2 == loader/sim/* ]] ;;
    loader/*)
        [[ $2 != loader/sim/* && ($2 != loader/conformance/* || $1 == loader/conformance/*) ]] &&
            [[ $2 == loader/* || $2 == include/lanec/@(application|ensemble|server|image|profile|version).h ]]
        ;;
    *) false ;;
    esac
}

# resolve FILE NAME QUOTE: sets `header` to the project's file of that name, or to nothing.
resolve() {
    header=
    if [[ $2 == lanec/* ]]; then
        header=include/$2
    elif [[ $2 == *./* && -f ${1%/*}/$2 ]]; then
        header=$(realpath --relative-to=. "${1%/*}/$2")
    elif [[ -f $2 ]]; then
        header=$(realpath --relative-to=. "$2")
    elif [[ $3 == '"' && -f ${1%/*}/$2 ]]; then
        header=${1%/*}/$2
    fi
}

# includes_point_down ROOT
includes_point_down() {
    local lines file quote name header wrong=0
    cd "$1"
    lines=$(grep -rE --include='*.'{c,h,cpp,cu,inc} --exclude-dir={build,test,docs} '^\s*#\s*include' -- *)
    while read -r file quote name; do
        resolve "$file" "$name" "$quote"
        [[ -n $header ]] || continue
        may_include "$file" "$header" || { echo "$file includes $header" >&2 && wrong=1; }
    done < <(sed -nE 's/^([^:]*):[^"<]*(["<])([^">]*).*/\1 \2 \3/p' <<<"$lines")
    return "$wrong"
}

# is_refused FILE HEADER SPELLING
is_refused() {
    cd "$(mktemp -d -p "$scratch")"
    mkdir -p "${1%/*}" "${2%/*}"
    : >"$2"
    echo "#include $3" >"$1"
    fails_with 1 "^$1 includes $2\$" includes_point_down .
}

check "the product's includes point down" includes_point_down "$root"
check "libc in the link step is refused" is_refused startup/toolchain/a.c libc/a.h '"libc/a.h"'
check "the server's insides in a service are refused" \
    is_refused rpc/services/a.c rpc/server/server.h '"../server/server.h"'
check "a public header in the simulator is refused" \
    is_refused loader/sim/a.c include/lanec/port.h '<lanec/port.h>'
check "a test's header in the product is refused" is_refused loader/a.c test/a.h '<test/a.h>'
finish
