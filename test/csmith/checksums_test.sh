#!/usr/bin/env bash
exec "$(dirname "$0")/compare.sh" 6
