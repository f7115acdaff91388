#!/usr/bin/env bash
# The manual's commands work and its links lead somewhere.
#
# In a ```console block each "$ " line is run and must succeed. Lines below it, if there are any,
# are its stdout, where "..." stands for anything. A block opened as ```LANGUAGE NAME is a file.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

run_pending_command() {
    [[ -n $command ]] || return 0
    eval "$command" >.output </dev/null || { echo "failed: $command" && return 1; }
    local pattern
    pattern=${expected%$'\n'}
    pattern=${pattern//\\/\\\\} pattern=${pattern//[/\\[} pattern=${pattern//\*/\\*}
    # shellcheck disable=SC2053  # a pattern on purpose
    [[ -z $expected || $(<.output) == ${pattern//.../*} ]] ||
        { echo "$command printed: $(<.output)" && return 1; }
    command='' expected=''
}

follow_page() {
    local line block='' file='' command='' expected=''
    set +o pipefail # as in the reader's shell
    cd "$(mktemp -d -p "$scratch")" && ln -s "$root"/{docs,test,build,README.md} . || return
    while IFS= read -r line; do
        if [[ $line == '```'* ]]; then
            run_pending_command || return
            read -r block file <<<"${line#'```'}"
            [[ -z $file ]] || : >"$file"
        elif [[ -n $file ]]; then
            printf '%s\n' "$line" >>"$file"
        elif [[ $block != console ]]; then
            continue
        elif [[ $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $line == '$ '* ]]; then
            run_pending_command || return
            command=${line#'$ '}
        else
            expected+=$line$'\n'
        fi
    done <"$1"
}

links_resolve() {
    local link
    while read -r link; do
        [[ $link == http* || -e $(dirname "$1")/$link ]] || { echo "no such file: $link" && return 1; }
    done < <(grep -oP '\]\(\K[^)# ]+' "$1" || true)
}

for page in "$root/README.md" "$root"/docs/*.md; do
    name=${page#"$root/"}
    if grep -q '^```console' "$page"; then check "$name: its commands work" follow_page "$page"; fi
    if grep -q '](' "$page"; then check "$name: its links resolve" links_resolve "$page"; fi
done
finish
