import { readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { module } from 'qunit';
import { SPEC_SHAPE } from '../../../core/model/cluster-keys';
import { testWith } from '../../support/needs';
import { referenceFile, referencePath } from '../../support/reference-data';

const DEFINITIONS = 'rancher/crds.yaml';
const TYPES = {
  text: 'string',
  choice: 'string',
  form: 'string',
  switch: 'boolean',
  number: 'integer',
  list: 'array',
  map: 'object',
  keys: 'object',
};

/** Where our table and Rancher's schema disagree. */
function differences(shape, schema, path: string): string[] {
  if (!shape || !schema) return [`${path} is only in ${shape ? 'our table' : "Rancher's schema"}`];
  if (shape.kind === 'any' || shape.isOpen) return [];
  if (TYPES[shape.kind] !== schema.type) return [`${path} is ${schema.type}`];
  if (shape.of) return differences(shape.of, schema.items ?? schema.additionalProperties, `${path}[]`);
  const keys = Object.keys({ ...shape.keys, ...schema.properties });
  return keys.flatMap((key) => differences(shape.keys[key], schema.properties[key], `${path}.${key}`));
}

module("the table of a Cluster's keys", () => {
  testWith([referenceFile(DEFINITIONS)], "has the keys and types of Rancher's own schema", (assert) => {
    const definitions = loadAll(readFileSync(referencePath(DEFINITIONS), 'utf8')) as any[];
    const { spec } = definitions.find((each) => each?.metadata.name === 'clusters.provisioning.cattle.io');
    assert.deepEqual(
      differences(SPEC_SHAPE, spec.versions[0].schema.openAPIV3Schema.properties.spec, 'spec'),
      [],
    );
  });
});
