#!/usr/bin/env bash
# Prints the folder that holds NVIDIA's cuda.h, found from ptxas; fails if there is none.
ptxas=$(command -v ptxas) || exit
toolkit=$(dirname "$(dirname "$(realpath "$ptxas")")")
for folder in "$toolkit"/include "$toolkit"/targets/*/include; do
    [[ -f $folder/cuda.h ]] && exec echo "$folder"
done
exit 1
