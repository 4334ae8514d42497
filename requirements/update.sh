#!/bin/sh
# Pins what pyproject.toml asks for, for every system and Python. Needs uv. Pass --upgrade for newer versions.
set -eu
cd "$(dirname "$0")/.."

pin() {
    group=$1
    shift
    uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --fork-strategy fewest \
        --no-annotate --custom-compile-command requirements/update.sh --output-file "requirements/$group.txt" "$@"
}

pin app "$@"
pin dev --extra test --extra lint --constraints requirements/app.txt "$@"
pin package --extra package --constraints requirements/app.txt "$@"

# A GM has no compiler, so each pin must come as a wheel everywhere.
export MACOSX_DEPLOYMENT_TARGET=14.0
for system in x86_64-manylinux_2_36 x86_64-pc-windows-msvc aarch64-apple-darwin x86_64-apple-darwin; do
    for python in 3.11 3.12 3.13; do
        echo "Checking wheels for $system, Python $python"
        uv pip compile requirements/app.txt --quiet --only-binary :all: --no-binary pyvips \
            --python-platform "$system" --python-version "$python" >/dev/null
    done
done
