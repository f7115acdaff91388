#!/usr/bin/env bash
# Each header compiles alone, without a warning, in every edition of C and in C++.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=function_lists.sh
source "$root/test/libc/function_lists.sh"

for header in $(standard_headers); do
    printf '#include <%s>\n#include <%s>\nextern int not_empty;\n' "$header" "$header" >"alone_${header//[\/.]/_}.c"
done

# -I, unlike the driver's own search, does not hide warnings.
compile() {
    lanec-clang -fsyntax-only -I "$root/include" -Wall -Wextra -Werror "$@"
}

for standard in c89 c99 c11 c17 c23 gnu89 gnu23; do
    check "-std=$standard" compile --target=nvptx64 "-std=$standard" alone_*.c
done
check '-Ofast and _FORTIFY_SOURCE, for AMD' compile --target=amdgcn -mcpu=gfx942 -Ofast -Wno-deprecated-ofast \
    -D_FORTIFY_SOURCE=2 -D_GNU_SOURCE alone_*.c
check 'C++' compile --target=amdgcn -mcpu=gfx942 -x c++ alone_*.c

printf '#include <%s>\n' {ctype,limits,math,signal,stdio,stdlib,string,time}.h >own_names.c
echo 'static int getline, index, random, strdup, timezone, y1, PATH_MAX;' >>own_names.c
check 'ISO C programs may use the names of extensions' compile --target=nvptx64 -std=c17 -Wno-unused own_names.c
finish
