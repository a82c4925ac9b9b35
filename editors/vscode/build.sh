#!/bin/sh
# Builds walklens.vsix beside this script. Needs Node 20+ and a Python 3.11+ with pip ($PYTHON).
set -eu
cd "$(dirname "$0")"

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error

# Only pure-Python wheels, so that one bundle runs on every platform and on every Python from 3.11.
rm -rf bundled dist
"${PYTHON:-python3}" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
  --target bundled --no-compile --only-binary :all: \
  --implementation py --abi none --platform any --python-version 3.11 ../..
# These hold the builder's paths, or serve the command line alone.
rm -r bundled/bin bundled/*.dist-info/direct_url.json bundled/tqdm* bundled/shtab*

npm run compile
"${PYTHON:-python3}" notices.py > ThirdPartyNotices.txt
cp ../../CHANGELOG.md .
npx vsce package --no-dependencies --allow-missing-repository --skip-license --no-rewrite-relative-links \
  -o walklens.vsix
