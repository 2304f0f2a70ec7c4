name: checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          # .ci/distributions installs from the checkout by a git URL, which needs the whole history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          # The last is the default.
          python-version: |
            3.14
            3.11
      - name: Install actionlint
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@latest
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: bash .ci/run

  core:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install ".[test]"
      - run: >-
          pytest tests/rules tests/strategy tests/values tests/game tests/display tests/bots
          tests/compatibility tests/test_errors.py tests/support/test_arguments.py
          tests/engine/test_counts.py tests/inference/test_sampling.py
          tests/formats/test_expressions.py tests/formats/test_pydantic_schemas.py
          tests/simulation/test_simulate.py
