name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          path: walklens
          fetch-depth: 0
          persist-credentials: false
      - name: Say where the conformance corpus is
        if: vars.CORPUS_REPOSITORY == ''
        run: |
          echo "::error::Set the variable CORPUS_REPOSITORY; see CONTRIBUTING.md"
          exit 1
      - name: Fetch the conformance corpus
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.CORPUS_REPOSITORY }}
          token: ${{ secrets.CORPUS_TOKEN || github.token }}
          path: shared/corpus
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
        working-directory: walklens

  plain-tests:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: python -m pytest
