#!/usr/bin/env bash
# Makes one GNU package of gnulib's library and its tests of the functions and headers that lanec has.
# Configures it as the manual says, and runs the tests that pass on the host with the same clang.
# The package and the host's results are made once. The target is the first of LANEC_TEST_TARGETS.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
export LC_ALL=C

gnulib=/usr/share/gnulib
work=$root/build/test/gnulib-package
target=${targets[0]}
jobs=-j$(nproc)

# gnulib's configure refuses root, and many tests would skip.
as_user=()
((EUID != 0)) || as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)

make() {
    "${as_user[@]}" make "$@"
}

# The tests of <math.h> and of threads need no library, and `run` has them.
wanted_modules() {
    {
        sed -E '1,/^\| header /d; /(complex|math|pthread|threads)\.h/d' "$root/docs/functions.md" |
            tr / _ | tr -s '|` ' '\n' | sed -E 's/\.h$//; /^$/d; s/.*/&\n&-h\n&-posix\n&-gnu/'
        printf '%s\n' closein errno error fbufmode float fpending fpurge freadable freadahead freading \
            freadptr freadseek fseterr fwritable fwriting getprogname limits-h math pthread-h stdint sys_types
    } | sort -u | comm -12 - <(tested_modules) |
        # These need sockets, other processes or gperf, and the last takes hours on the simulator.
        grep -vxE 'poll|p?select|posix_spawn.*|spawn|iconv|regex'
}

tested_modules() {
    find "$gnulib/modules" -name '*-tests' -printf '%P\n' | sed 's/-tests$//' | sort
}

# One module names all the others, or gnulib-tool would spend minutes on the licences of each.
make_package() {
    local avoided
    wanted_modules >wanted
    mkdir modules
    {
        printf 'Description:\nAll.\n\nLicense:\nGPL\n\nDepends-on:\n'
        find "$gnulib/modules" -maxdepth 1 -printf '%P\n' | sort | comm -12 - wanted
        sed 's/$/-tests/' wanted
    } >modules/all
    mapfile -t avoided < <(tested_modules | comm -23 - wanted | sed '/\//d; s/.*/--avoid=&-tests/')
    rm -rf "$work/unfinished"
    bash "$gnulib/gnulib-tool" --create-testdir --dir="$work/unfinished" --local-dir=. --single-configure \
        --symlink "${avoided[@]}" all >"$work/package.log" 2>&1
    mv "$work/unfinished" "$work/source"
}

# configure_and_make FOLDER ARGUMENTS...
configure_and_make() {
    rm -rf "$1"
    mkdir -m 777 "$1"
    cd "$1"
    "${as_user[@]}" "$work/source/configure" --disable-dependency-tracking CFLAGS='-O0 -w' "${@:2}" &>configure.log
    make -C gllib "$jobs" &>library.log
    make -k -C gltests "$jobs" &>programs.log || :
}

# run_tests FOLDER LIST: prints those that pass. `make check` would run none if one does not build.
run_tests() {
    cd "$1/gltests"
    local names
    mapfile -t names <"$2"
    make -k "$jobs" "${names[@]/%/.log}" </dev/null &>tests.log || :
    grep -lx ':test-result: PASS' ./*.trs | sed 's,^\./,,; s/\.trs$//' | sort
}

try_on_host() (
    configure_and_make "$work/host" "CC=$llvm/clang -fsigned-char" LDFLAGS=-fuse-ld=lld
    make -s -C gltests --eval "names:; @printf '%s\n' \$(TESTS)" names >"$scratch/all"
    run_tests "$work/host" "$scratch/all" >"$scratch/passed"
    mv "$scratch/passed" "$work/host-passes"
)

build_for_gpu() {
    local host=nvptx-none
    [[ $target == nvptx64 ]] || host=amdgcn-amdhsa
    configure_and_make "$work/$target" "--build=$("$work/source/build-aux/config.guess")" "--host=$host" \
        "CC=clang $(target_flags "$target" | xargs)" LDFLAGS=-Wl,--executable
}

cause_of() {
    local pattern cause
    while read -r pattern _ cause; do
        # shellcheck disable=SC2053  # a pattern
        [[ $1 != $pattern ]] || echo "$cause"
    done <"$root/test/gnulib/known-package-failures"
}

[[ -d $gnulib ]] || { echo "install the package gnulib" >&2 && exit 2; }
mkdir -p "$work/bin"
[[ -d $work/source ]] || make_package
[[ -f $work/host-passes ]] || try_on_host &
on_host=$!

# The tests' images run through the lanec-run on PATH.
printf '#!/bin/sh\nexec "%s" --backend sim --timeout 1800 "$@"\n' "$root/build/bin/lanec-run" >"$work/bin/lanec-run"
chmod +x "$work/bin/lanec-run"
PATH=$work/bin:$PATH

check "the library builds" build_for_gpu
wait "$on_host"
(run_tests "$work/$target" "$work/host-passes") >passed
while read -r test; do
    cause=$(cause_of "$test")
    if [[ -z $cause ]]; then
        check "$test" grep -qxF "$test" passed
    else
        check "$test is known to fail: $cause" fails_with 1 '' grep -qxF "$test" passed
    fi
done <"$work/host-passes"
echo "# $(wc -l <passed) of $(wc -l <"$work/host-passes") pass; the logs are in $work/$target/gltests"
finish
