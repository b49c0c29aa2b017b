# Installs with the README's own lines, gets advice and runs the quick tests, on each system.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  quick:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        # The first Mac has Apple silicon.
        system: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      PY_PYTHON: "3.13" # what Windows's `py` starts
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os != 'Windows'
        run: |
          python3 -m venv .venv
          source .venv/bin/activate
          python -m pip install .
          wordsieve suggest slate:BBYYB
          python -m pip install ".[test]"
          pytest
      # This is Windows PowerShell 5.1. Only a step's last command can fail it, so there are two.
      - if: runner.os == 'Windows'
        shell: powershell
        run: |
          py -m venv .venv
          Set-ExecutionPolicy RemoteSigned -Scope Process -Force
          .venv\Scripts\activate
          python -m pip install .
          wordsieve suggest slate:BBYYB
      - if: runner.os == 'Windows'
        shell: powershell
        run: |
          .venv\Scripts\activate
          python -m pip install ".[test]"
          pytest
