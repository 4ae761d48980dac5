# Publishes the pocket edition. First, in the repository's Settings, set the source of Pages to GitHub Actions.
name: Pocket edition
on:
  push:
    branches: [main]
  workflow_dispatch:
concurrency:
  group: pages
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: make pocket
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/pocket
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
