#!/usr/bin/env bash
# Prints the folder that holds NVIDIA's cuda.h, near ptxas or in the usual place, or fails.
ptxas=$(command -v ptxas) || exit
toolkit=$(dirname "$(dirname "$(realpath "$ptxas")")")
for folder in {"$toolkit",/usr/local/cuda}/{include,targets/*/include}; do
    [[ -f $folder/cuda.h ]] && exec echo "$folder"
done
exit 1
