name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      # The pinned Electron's installer needs Node 22.
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      # For the S3 server of the shared-memory test.
      - uses: mamba-org/setup-micromamba@v2
      - name: Let Chromium use its sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Give the tests the second loopback address
        if: runner.os == 'macOS'
        run: sudo ifconfig lo0 alias 127.0.0.2
      - run: npm test
      - run: npm run test:installed
