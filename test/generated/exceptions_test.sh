#!/usr/bin/env bash
# usage: exceptions_test.sh [FIRST_SEED LAST_SEED]
# Generated nests of try blocks, throws and destructors do what they do on the host.
# shellcheck source=programs.sh
source "$(dirname "$0")/programs.sh"

try_batches exceptions exceptions.cpp 8 "${1:-1}" "${2:-2}" "$llvm/clang++"
finish
