#!/usr/bin/env bash
# Every function that the headers declare links, and stands in docs/functions.md.
# With --update, rewrites the table in that page instead.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=function_lists.sh
source "$root/test/libc/function_lists.sh"
export LC_ALL=C

page=$root/docs/functions.md
lanec_functions >by_header
cut -d ' ' -f 2 by_header | sort >declared

# The table is the end of the page.
page_with_table() {
    sed '/^| header | C17 /,$d' "$page" && support_table by_header
}

if [[ ${1:-} == --update ]]; then
    page_with_table >updated
    cp updated "$page"
    exit
fi

# all_among LIST OTHER: prints the names of LIST that OTHER lacks, and fails if there are any.
all_among() {
    [[ -s $1 ]] && ! grep -vxFf "$2" "$1"
}

declares_all_of() {
    iso_functions "$1" >required && all_among required declared
}

# The device tests generate each function's code, so this stops before that.
links_everything() {
    {
        standard_headers | sed 's/.*/#include <&>/'
        echo 'void (*volatile functions[])(void) = {'
        sed -E '/^(alloca|_?(sig)?(set|long)jmp)$/d; s/.*/(void (*)(void))&,/' declared
        echo '};'
        echo 'int main(int argc, char **argv) { return !functions[argc]; }'
    } >everything.c
    lanec-clang "$@" -D_GNU_SOURCE -D_ISOC23_SOURCE everything.c -lc -Wl,--lto-emit-llvm -o everything
}

for header in {ctype,inttypes,locale,math,signal,stdio,stdlib,string,threads,time,uchar,wchar,wctype}.h; do
    check "all of C17's $header is declared" declares_all_of "$header"
done
check 'every declared function links for NVIDIA' links_everything --target=nvptx64
check 'every declared function links for AMD' links_everything --target=amdgcn -mcpu=gfx942
check "docs/functions.md is true (test/libc/functions_test.sh --update)" diff "$page" <(page_with_table)
finish
