import { module, test } from 'qunit';
import {
  describeDriver,
  DRIVER_NAMES,
  driverOfName,
  driverOfUrl,
  driversOfConfig,
  installedDriver,
} from '../../../core/driver/identify';
import { OTHER_RELEASES } from '../../../core/driver/others';
import { schemaOf } from '../../../sandbox/driver';
import { testWith } from '../../support/needs';
import { referenceData, referenceFile } from '../../support/reference-data';

const NAMES = ['bluquist', 'cosmoabdon', 'zsys'];
const archive = (place, version) =>
  `https://${place}/docker-machine-driver-hetzner_${version}_linux_amd64.tar.gz`;
const github = (repository, version) =>
  archive(`github.com/${repository}/releases/download/v${version}`, version);
const COSMO = github('CosmoAbdon/docker-machine-driver-hetzner', '1.0.0');
const described = (driver) => driver && describeDriver(driver);
const withoutDefaults = (name) =>
  Object.fromEntries(Object.entries(schemaOf(name)).map(([key, { type }]) => [key, { type }]));

module('telling drivers apart', () => {
  testWith(
    [referenceFile('other-drivers.json')],
    'every recorded release of another driver is known by its URL',
    (assert) => {
      const { drivers } = referenceData('other-drivers.json');
      const found = NAMES.flatMap((name) =>
        drivers[name].releases.map(({ version }) =>
          described(driverOfUrl(drivers[name].url.replaceAll('{version}', version))),
        ),
      );
      assert.deepEqual(found, OTHER_RELEASES);
    },
  );

  test("their schemas agree with the fake Rancher's", (assert) => {
    for (const name of NAMES) assert.deepEqual(driverOfName(name).schema, schemaOf(name), name);
  });

  test('by name', (assert) => {
    assert.deepEqual(
      DRIVER_NAMES.filter((name) => !driverOfName(name)),
      [],
    );
    assert.deepEqual(
      ['5.0.2', '1.0.0', '5.1.0', 'CosmoAbdon', 'zsys@0.8.0', 'zsys@9', 'z', '']
        .map(driverOfName)
        .map(described),
      ['5.0.2', '1.0.0', 'bluquist@5.1.0', 'cosmoabdon@1.0.0', 'zsys@0.8.0', undefined, undefined, undefined],
    );
  });

  test.each(
    'by URL',
    {
      upstream: [github('JonasProgrammer/docker-machine-driver-hetzner', '1.0.0'), '1.0.0'],
      'in another case': [github('Zsys-Studio/rancher-hetzner-cluster-provider', '0.9.0'), 'zsys@0.9.0'],
      'an unknown release': [github('zsys-studio/rancher-hetzner-cluster-provider', '0.0.0-dev'), 'zsys'],
      'a mirror': [archive('example.com', '5.0.1'), '5.0.1'],
      'a mirror of a fork': [archive('example.com', '5.1.0'), 'bluquist@5.1.0'],
      'a mirror of a version that two drivers have': [archive('example.com', '1.0.0'), undefined],
      'any other file': ['https://example.com/driver.tar.gz', undefined],
    },
    (assert, [url, name]) => assert.strictEqual(described(driverOfUrl(url)), name),
  );

  test.each(
    'by URL and fields',
    {
      'a default separates the forks': [schemaOf('cosmoabdon'), '', 'cosmoabdon'],
      'without defaults nothing does': [withoutDefaults('cosmoabdon'), '', 'bluquist or cosmoabdon'],
      'but the URL': [withoutDefaults('cosmoabdon'), COSMO, 'cosmoabdon@1.0.0'],
      'zsys has its own fields': [withoutDefaults('zsys'), '', 'zsys'],
      'the URL narrows upstream': [withoutDefaults('5.0.2'), archive('example.com', '5.0.1'), '5.0.1'],
      "a fork's URL without its fields": [schemaOf('5.0.2'), COSMO, '5.0.0 to 5.0.2'],
      "upstream's URL with another release's": [schemaOf('3.8.0'), archive('example.com', '5.0.2'), '3.8.0'],
    },
    (assert, [schema, url, name]) => assert.strictEqual(described(installedDriver(schema, url)), name),
  );

  // Once RECOMMENDED_RELEASE moves on, driverOfOthers needs a base of its own.
  test.each(
    'a fork extends 5.0.2, whichever release is recommended',
    ['bluquist', 'cosmoabdon'],
    (assert, name) => assert.deepEqual(driverOfName(name).releases, ['5.0.2']),
  );

  test('by the keys of a config', (assert) => {
    const namesOf = (config) => driversOfConfig(config).map(described);
    assert.deepEqual(namesOf({ createFirewall: false }), ['zsys@0.9.0']);
    assert.deepEqual(namesOf({ additionalUserData: '' }), ['bluquist@5.1.0', 'cosmoabdon@1.0.0']);
    assert.deepEqual(namesOf({ serverType: 'cx23', floatingAddress: 'a' }), []);
  });
});
