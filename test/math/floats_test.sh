#!/usr/bin/env bash
# A sample of what `ninja math-every-float` checks in full.
set -e
cd "$(dirname "$0")/../.."
exec build/test/math/every_float 499
