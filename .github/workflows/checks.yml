name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Get the treebanks, without which some tests skip
        run: pipx run weasel assets --extra
      - run: .ci/run
        env:
          PIP_NO_CACHE_DIR: "1"
