#!/usr/bin/env bash
# Installs the grader where students' code may read its libraries. The masters stay in source/.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
home=${GRADER_HOME:-/opt/staffroom}
umask 022

usable() { "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

python=/usr/bin/python3
if ! usable "$python"; then
    apt-get update
    apt-get install -y python3-venv
fi
if ! usable "$python"; then
    apt-get install -y python3.11 python3.11-venv
    python=/usr/bin/python3.11
fi

"$python" -m venv "$home"
"$home/bin/python" -m pip install --quiet --requirement "$root/source/requirements.txt"
packages=$("$home/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -r "$root/source/packages/." "$packages"
chmod -R a+rX "$packages/lowrank" "$packages/staffroom"
"$home/bin/python" -m compileall -q "$packages/lowrank" "$packages/staffroom"
