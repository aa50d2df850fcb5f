#!/usr/bin/env bash
# Runs the committed program on an emulated Cortex-A53, with the arm64 Python of this computer's
# Debian release and the arm64 wheels. It writes only in build/arm. Its checks are checks.py.
set -euo pipefail
cd "$(dirname "$0")/../.."
if ! command -v qemu-aarch64 >/dev/null; then
    echo "qemu-aarch64 is missing. Run: sudo apt install --no-install-recommends qemu-user" >&2
    exit 1
fi
work=$PWD/build/arm
root=$work/root

# An apt with lists of its own and nothing installed, so that it fetches every library too.
arm_apt() {
    apt-get -qq -o Dir::State="$work/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt" \
        -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

if [[ ! $work/has-python -nt tests/arm/run.sh ]]; then
    rm -rf "$work"
    mkdir -p "$work"/apt/{lists,archives}/partial
    arm_apt update
    # numpy's wheel links to the system's libstdc++.
    arm_apt install --download-only --no-install-recommends python3 libstdc++6 >/dev/null
    for package in "$work"/apt/archives/*.deb; do
        dpkg -x "$package" "$root"
    done
    [[ -e $root/lib ]] || ln -s usr/lib "$root/lib" # from Trixie on, the loader is only in /usr/lib
    rm -rf "$work/apt"
    touch "$work/has-python"
fi
python=$(readlink "$root/usr/bin/python3")

rm -rf "$work/source" "$work/site"
mkdir "$work/source"
git archive HEAD | tar -x -C "$work/source"
.venv/bin/python -m pip install -qq --target "$work/site" --only-binary :all: \
    --python-version "${python#python}" \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 "$work/source"

.venv/bin/python -u tests/arm/checks.py "$work"
