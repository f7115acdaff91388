# shellcheck shell=bash disable=SC2154  # $root and $llvm are tap.sh's
# Finds out which functions a set of headers declares.

# The device's headers, without lanec's own, C++'s and the bits that only other headers include.
standard_headers() {
    (cd "$root/include" && find . -name '*.h' -not -path './lanec/*' -not -path './bits/*' -not -path './c++/*') |
        cut -c 3- | LC_ALL=C sort
}

# declared_functions COMPILER...: the public functions of the C on stdin.
declared_functions() {
    "$@" -fsyntax-only -fno-builtin -fno-color-diagnostics -Xclang -ast-dump -x c - |
        sed -nE "s/^[|\`]-FunctionDecl [^']* ([A-Za-z0-9_]+) '.*/\1/p" | grep -v '^__' | LC_ALL=C sort -u
}

# lanec_functions: "HEADER FUNCTION" lines, each function under the first header that spells it out.
# MPI's need a launcher, so test/mpi has the same checks for them.
lanec_functions() {
    local compiler=(lanec-clang --target=amdgcn -mcpu=gfx942 -D_GNU_SOURCE -D_ISOC23_SOURCE) source
    source=$(standard_headers | sed '/^mpi.h$/d; s/.*/#include <&>/')
    "${compiler[@]}" -E -x c - <<<"$source" | awk '
        NR == FNR { declared[$1]; next }
        /^# / {
            if (sub(/.*\/lanec\/include\//, "") && sub(/".*/, "") && !/^bits\//) header = $0
            next
        }
        {
            for (; match($0, /[A-Za-z0-9_]+ *\(/); $0 = substr($0, RSTART + RLENGTH)) {
                name = substr($0, RSTART, RLENGTH - 1)
                sub(/ +/, "", name)
                if (name in declared) print header, name
                delete declared[name]
            }
        }' <(declared_functions "${compiler[@]}" <<<"$source") - | LC_ALL=C sort
}

# iso_functions HEADER...: what C17 puts in these headers, going by the host's.
iso_functions() {
    printf '#include <%s>\n' "$@" | declared_functions "$llvm/clang" -std=c17 | grep -v '^_[a-z]'
}

# support_table FILE: the table of docs/functions.md, from the saved output of lanec_functions.
support_table() {
    echo '| header | C17 | beyond C17 |'
    echo '|---|---|---|'
    awk '
        NR == FNR { iso[$1]; next }
        $1 != last { headers[++count] = last = $1 }
        { cell = $1 SUBSEP ($2 in iso); names[cell] = names[cell] " " $2 }
        END {
            for (i = 1; i <= count; i++)
                printf "| `%s` |%s |%s |\n", headers[i], names[headers[i], 1], names[headers[i], 0]
        }' <(iso_functions {complex,ctype,fenv,inttypes,locale,math,setjmp,signal}.h \
        {stdio,stdlib,string,threads,time,uchar,wchar,wctype}.h) "$1"
}
