name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The Dashboards that the extension is tested in are built once, and again only when they change.
  hosts:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    outputs:
      key: ${{ steps.key.outputs.key }}
    steps:
      - uses: actions/checkout@v4
      - id: key
        run: echo "key=dashboard-hosts-$HASH" >> "$GITHUB_OUTPUT"
        env:
          HASH: ${{ hashFiles('dashboard/hosts/*/package-lock.json', 'dashboard/hosts/vue.config.js', 'scripts/dashboard/hosts.ts') }}
      - id: cache
        uses: actions/cache@v4
        with:
          path: .cache/dashboard/host-*
          key: ${{ steps.key.outputs.key }}
          lookup-only: true
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/setup-node@v4
        with:
          node-version: 20
      - if: steps.cache.outputs.cache-hit != 'true'
        run: npm ci && npm run build:hosts

  test:
    needs: hosts
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24, 26]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
          cache-dependency-path: |
            package-lock.json
            dashboard/package-lock.json
      - uses: actions/cache/restore@v4
        with:
          path: .cache/dashboard/host-*
          key: ${{ needs.hosts.outputs.key }}
      - uses: mamba-org/setup-micromamba@v2
      # The proofs run in namespaces of their own, which Ubuntu forbids by default.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - id: pages
        uses: actions/configure-pages@v5
      - run: node lib/cli.js export build/site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site
      - id: deploy
        uses: actions/deploy-pages@v4
