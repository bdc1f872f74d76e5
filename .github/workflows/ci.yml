name: CI

on:
  push:
    branches: [main]
  pull_request:
  # A new Playwright can move what the reporters rely on.
  schedule:
    - cron: '17 5 * * 1'

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq ffmpeg fonts-dejavu-core fonts-liberation plantuml
      - if: github.event_name != 'schedule'
        run: .ci/run
        env:
          # Ubuntu has no Firefox ESR, and the jobs below have a real Windows.
          CELLS: current/1.30.0 20.19/latest
      - if: github.event_name == 'schedule'
        run: make matrix CELLS=current/latest

  # Users on every system get the same files, so they are built once.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - run: make build
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  systems:
    name: ${{ matrix.name }}
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Windows, os: windows-latest, cell: host }
          - { name: macOS, os: macos-latest, cell: host }
          - { name: WebKit, os: ubuntu-latest, cell: playwright-webkit }
          - { name: Firefox, os: ubuntu-latest, cell: playwright-firefox }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - run: npm ci --ignore-scripts
      - run: node js/scripts/browser.mjs
      - run: node js/scripts/matrix.mjs ${{ matrix.cell }}

  kronikol:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq ffmpeg fonts-dejavu-core fonts-liberation
      - run: dotnet tool install -g Kronikol.Tool
      - run: make demo
      - name: Ingest the demo's records
        working-directory: .cache/demo/kronikol-results
        shell: bash
        run: |
          kronikol ingest taps --tests taps/tests.jsonl --attachments-base . -o report --run-window --clean-attachments --strict | tee ingest.log
          tests=$(jq -s 'map(select(.event == "start").testId) | unique | length' taps/tests.jsonl)
          grep -q '"type":"Response"' taps/ui.ndjson
          grep -q "into $tests scenario" ingest.log
          test -s report/TestRunReport.html
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: kronikol-report
          path: .cache/demo/kronikol-results
          include-hidden-files: true
