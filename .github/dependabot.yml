version: 2

# dashboard/hosts/ and tests/compat/embers/ are left out: each stands for a Rancher release, as it was.
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: monthly
    groups:
      compatible:
        update-types: [minor, patch]
    ignore:
      # The stand-in runs the Ember of Rancher 2.11.
      - dependency-name: ember-source
      # Their newer lines are not for that Ember.
      - dependency-name: ember-cli
        update-types: [version-update:semver-major]
      - dependency-name: ember-qunit
        update-types: [version-update:semver-major]
      - dependency-name: ember-resolver
        update-types: [version-update:semver-major]
      - dependency-name: '@ember/test-helpers'
        update-types: [version-update:semver-major]
      # These follow the oldest Node in package.json's engines.
      - dependency-name: '@types/node'
        update-types: [version-update:semver-major]

  - package-ecosystem: npm
    directory: /dashboard
    schedule:
      interval: monthly
    groups:
      compatible:
        update-types: [minor, patch]
    ignore:
      # The extension bundles its controls, and newer ones do not run in Rancher 2.10.
      - dependency-name: '@rancher/shell'

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    groups:
      actions:
        patterns: ['*']
