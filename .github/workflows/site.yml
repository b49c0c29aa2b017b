# Updates the history and publishes the site to GitHub Pages. docs/site.md says how to turn it on.
name: Site

on:
  schedule:
    - cron: "17 4 * * *"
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
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The history, the runtime and the compiled kernels, as the last run left them.
      - uses: actions/cache@v4
        with:
          path: .home
          key: wordsieve-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: wordsieve-
      - run: pip install .
      # If the NYT does not answer, the site is published with the days that are stored.
      - run: wordsieve history update
        continue-on-error: true
      - run: wordsieve site public --with-history
      - uses: actions/upload-pages-artifact@v3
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
        uses: actions/deploy-pages@v4
