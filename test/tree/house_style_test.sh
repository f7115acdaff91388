#!/usr/bin/env bash
# Each rule of .ci/house_style can fail.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

mkdir test loader

# complains WORDS FILE LINE...
complains() {
    local status=0
    printf '%s\n' "${@:3}" >"$2"
    "$root/.ci/house_style" "$2" >complaints || status=$?
    ((status == 1))
    grep -F "$1" complaints
}

check "a wrong guard" complains LOADER_A_B_H loader/a_b.h '#pragma once'
check "a typedef of a struct" complains 'use a tag' loader/a.c 'typedef struct {' '} Point;'
check "a fail that ends the process" complains fatal loader/a.c '_Noreturn void fail(void);'
check "a step left of &&" complains unnoticed test/a.sh 'f() {' 'build && run' 'compare' '}'
check "a step under !" complains unnoticed test/a.sh '! grep error log' 'finish'
finish
