#!/usr/bin/env bash
# What Ninja would build, asked of a copy in which nothing is compiled.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

sources() {
    find . -path ./build -prune -o -regex '.*\.\(c\|cpp\|cu\)' -printf '%P\n' | sort
}

# The copy has no test/ or docs/. It keeps the build's times and logs, but its outputs are empty.
copy_product() {
    mkdir copy
    tar -C "$root" --format=posix --exclude=./{.git,build,test,docs} -c . | tar -C copy -x
    cd "$root"
    cp -RP --preserve=timestamps --attributes-only --parents build/{bin,include,lib,llvm,obj,share} "$scratch/copy"
    cp -p --parents build/obj/.ninja_{log,deps} "$scratch/copy"
    cd "$scratch/copy"
    rm -r build/obj/edges
    ninja build/obj/edges/stamp >/dev/null
    product build/obj/edges/stamp >/dev/null
}

product() {
    ninja -f startup/package/product.ninja "$@"
}

# Ninja refuses a missing input, and lists the headers that each object really read.
needs_neither_tests_nor_docs() {
    cd copy
    product -n -d explain product 2>&1 | tee ../plan
    grep -q 'no work to do' ../plan
    product -t commands all >../commands
    prints 0 awk '/(^|[ ="(])(test|docs)\// { count++ } END { print count + 0 }' ../commands
    product build/compile_commands.json
}

# The site's mpicc compiles rpc/mpi, in one command.
compiles_every_source() {
    cd copy
    diff <(sources | grep -vE '^(libc/target/host|rpc/mpi)/') <(product -t commands all | grep -oP ' -c \K(?!build/)\S+' | sort -u)
}

# recompiles_alone FILE
recompiles_alone() {
    cd copy
    touch "$1"
    product build/obj/edges/stamp
    product -n -v product | grep -oP ' -c \K.*' | sort >../compiled
    touch -r "$root/$1" "$1"
    # nvcc_object.c embeds the linked library.
    prints "$(printf "$1 -o build/obj/%s/${1%.c}.o\n" amdgcn nvptx64)
startup/package/nvcc_object.c -o build/obj/nvcc_object.o" cat ../compiled
}

follows_public_headers() {
    cd copy
    touch include/lanec/image.h
    product -n -v product >../plan
    touch -r "$root/include/lanec/image.h" include/lanec/image.h
    grep ' -c loader/program.c' ../plan
}

# members ARCHIVE: the sources of what Ninja would compile for it.
members() {
    product build/obj/edges/stamp >/dev/null
    product -t commands "$1" | grep -oP ' -c \K\S+'
}

follows_the_tree() {
    cd copy
    echo 'int added;' >libc/string/added.c
    members build/lib/lanec/amdgcn/libc.a >../with
    rm libc/string/added.c
    members build/lib/lanec/amdgcn/libc.a >../without
    prints libc/string/added.c grep -vxFf ../without ../with
}

refuses_an_unknown_directive() {
    cd copy
    echo '// build: quickly' >libc/string/added.c
    fails_with 1 'added.c: there is no "build: quickly"' startup/package/generate_edges.sh ../edges
    rm libc/string/added.c
}

# entries [PATTERN]: the files of the database's entries that match.
entries() {
    grep -e "${1:-}" "$root/build/compile_commands.json" | grep -oP '"file": "\K(?!build/)[^"]*' | sort -u
}

database_has_every_source() {
    cd "$root"
    diff <(sources) <(entries)
    for vendor in nvptx64 amdgcn; do
        diff <(sources | grep '^libc/.*\.c$' | grep -v /host/) <(entries "target=$vendor" | grep '^libc/.*\.c$')
    done
    prints 0 awk '/\$\(/ { count++ } END { print count + 0 }' build/compile_commands.json
}

names_llvm_once() {
    local version
    version=$(sed -n 's/^llvm_version = //p' "$root/build.ninja")
    cd "$root"
    fails_with 1 '^$' grep -rIE --exclude-dir={build,.git} --exclude='*.md' \
        "(clang|lld|llvm|LLVM)[a-z+-]*-$version\b" .
}

(copy_product)
check "the product needs neither test/ nor docs/" needs_neither_tests_nor_docs
check "every source of the product is compiled" compiles_every_source
check "a change to one file of libc recompiles it alone, for each vendor" recompiles_alone libc/string/strlen.c
check "a change to a public header recompiles the host's code too" follows_public_headers
check "a new source is in libc with no edit of a manifest, and a removed one is not" follows_the_tree
check "a source's unknown build line is refused" refuses_an_unknown_directive
check "compile_commands.json has every source, and libc's C for both vendors" database_has_every_source
check "only build.ninja names LLVM's version in a path or a tool" names_llvm_once
finish
