# Updates the history and publishes the site to GitHub Pages. docs/site.md says how to turn it on.
name: Site

on:
  schedule:
    # Yesterday's puzzle is fetched only once it is over everywhere, which is at noon UTC.
    - cron: "17 12 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      WORDSIEVE_HOME: ${{ github.workspace }}/.home
    outputs:
      unknown-days: ${{ steps.history.outputs.unknown }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # The history, the runtime and the compiled kernels, as the last run left them.
      - uses: actions/cache@v5
        with:
          path: .home
          key: wordsieve-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: wordsieve-
      - run: pip install .
      # If the NYT does not answer, the site is published with the days that are stored, if any.
      - run: wordsieve history update
        continue-on-error: true
      - id: history
        run: |
          status=$(wordsieve history status --json)
          jq --raw-output '"days=\(.days)", "unknown=\(.unknown)"' <<<"$status" >>"$GITHUB_OUTPUT"
      - run: wordsieve site public ${{ steps.history.outputs.days != '0' && '--with-history' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # A bad day passes, but a service that refuses for good must turn the run red.
  check-history:
    needs: build
    if: fromJSON(needs.build.outputs.unknown-days) > 3
    runs-on: ubuntu-latest
    steps:
      - env:
          DAYS: ${{ needs.build.outputs.unknown-days }}
        run: |
          echo "::error::The site lacks $DAYS days of past answers. The build's log says why."
          exit 1
