# Rebuilds your site each night, and puts it on GitHub Pages. It does nothing until you have taken the steps in
# docs/publishing.md. Write no link and no key in this file: they go in the repository's secrets.
name: Site

on:
  schedule:
    - cron: "37 4 * * *" # UTC. GitHub is busiest, and latest, on the hour
  push:
    paths: ["leagues/**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  site:
    if: vars.TOUCHLINE_SITE == 'on' && github.ref_name == (github.event.repository.default_branch || github.ref_name)
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
          cache: pip
      - name: Install Touchline from this repository
        run: python -m pip install .
      - name: Keep the downloads between runs
        uses: actions/cache@v6
        with:
          path: .downloads
          key: downloads-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: downloads-
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        shell: bash
        env:
          LEAGUES: ${{ vars.TOUCHLINE_LEAGUES }}
          ADDRESSES: ${{ secrets.TOUCHLINE_ADDRESSES }}
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          TOUCHLINE_FOOTBALL_DATA_KEY: ${{ secrets.TOUCHLINE_FOOTBALL_DATA_KEY }}
          TOUCHLINE_CACHE: .downloads
        run: |
          shopt -s nullglob
          read -r -a given <<< "$(tr -s '[:space:]' ' ' <<< "$LEAGUES $ADDRESSES")"
          touchline site leagues/*.json "${given[@]}" --out _site --url "$SITE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v5
