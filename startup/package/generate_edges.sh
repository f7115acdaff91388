#!/usr/bin/env bash
# generate_edges.sh OUTPUT: for each FOLDER of the product that has sources, writes the manifest
# OUTPUT/FOLDER.ninja. It compiles them into $obj/FOLDER, with the variables that hold where it is
# read, and puts all but main.o into $obj/FOLDER/all.a. The checked build takes those objects of libc and
# the toolchain from $shipped_obj that have no invariants.
#
# A source may have one of these lines:
#     // build: compact          with $compact_flags
#     // build: for float too    a second time, with -DMATH_FLOAT
set -eu -o pipefail
output=$1
roots=(libc/ loader/ rpc/ startup/) # which may be links

find "${roots[@]}" -type d -printf "$output/%p\0" | xargs -0 mkdir -p
mapfile -t sources < <(find "${roots[@]}" -name '[!.]*.c' -o -name '[!.]*.cpp' | LC_ALL=C sort)

awk -v output="$output" '
    function compile(source, folder, name, flags,    rule, needs, home) {
        rule = source ~ /\.cpp$/ ? "cxx" : "cc"
        needs = rule == "cxx" ? " | $pch" : ""
        if (source ~ /^(libc|startup\/crt)\//) {
            rule = "device_" rule
            needs = " | $plugin"
        }
        edges[folder] = edges[folder] "build $obj/" folder "/" name ".o: " rule " " source needs "\n"
        if (flags)
            edges[folder] = edges[folder] "  flags = $flags " flags "\n"
        home = source ~ /^(libc|startup\/toolchain)\// && !asserts[scope(source)] ? "$shipped_obj" : "$obj"
        if (name != "main")
            members[folder] = members[folder] " " home "/" folder "/" name ".o"
    }
    # In libc, invariants also lie in the headers beside a source.
    function scope(source) {
        if (source ~ /^libc\//)
            sub(/\/[^\/]*$/, "", source)
        return source
    }
    /INVARIANT\(|IS_CHECKED_BUILD/ { asserts[scope(FILENAME)] = 1 }
    /^\/\/ build: / { directive[FILENAME] = substr($0, 11) }
    END {
        for (i = 1; i < ARGC; i++) {
            source = folder = name = ARGV[i]
            sub(/\/[^\/]*$/, "", folder)
            gsub(/^.*\/|\.c(pp)?$/, "", name)
            if (directive[source] !~ /^(compact|for float too)?$/) {
                print source ": there is no \"build: " directive[source] "\"" > "/dev/stderr"
                exit 1
            }
            compile(source, folder, name, directive[source] == "compact" ? "$compact_flags" : "")
            if (directive[source] == "for float too")
                compile(source, folder, "float_" name, "-DMATH_FLOAT")
        }
        # Ninja gives an edge the last value of a variable, so each manifest keeps its own.
        for (folder in edges)
            printf "flags = $flags\npch = $pch\n%sbuild $obj/%s/all.a: archive%s\n", edges[folder],
                folder, members[folder] > (output "/" folder ".ninja")
    }' "${sources[@]}"

# A folder's time changes when it gains or loses a file.
echo "$output/stamp: $(find "${roots[@]}" -type d -printf '%p ')${sources[*]}" >"$output/stamp.d"
touch "$output/stamp"
