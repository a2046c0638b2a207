import { DRIVER_NAME, type Finding, type NodeDriver } from '../../core/planning';
import { checkKind, NODE_DRIVER } from './kinds';
import type { Node } from './node';
import { Origin } from './origin';
import { BOOLEAN, objectOf, TEXT, TEXTS } from './shape';

export interface StoredNodeDriver extends NodeDriver {
  origin: Origin;
  fileFindings: Finding[];
}

const SPEC = objectOf({ active: BOOLEAN, addCloudCredential: BOOLEAN, displayName: TEXT, url: TEXT });

/** Also under Rancher's `/v1` type, and with a stray character. */
export function isNodeDriver(kind: string): boolean {
  return /\bnodedrivers?\b/.test(kind);
}

/** Undefined for another cloud's driver. `/v3` flattens `metadata` and `spec`, and renames both names. */
export function readNodeDriver(node: Node): StoredNodeDriver | undefined {
  const isFlat = !node.at('metadata').isSet && !node.at('spec').isSet;
  const [metadata, spec] = isFlat ? [node, node] : [node.at('metadata'), node.at('spec')];
  const nameNode = metadata.at(isFlat ? 'id' : 'name');
  const name = nameNode.text() || metadata.at('generateName').text();
  const displayName = spec.at(isFlat ? 'name' : 'displayName').text();
  const archive = spec.at('url').text().split('/').pop();
  if (!/hetzner/i.test(`${name} ${displayName} ${archive}`)) return undefined;
  if (!name) throw nameNode.error(`a node driver needs a name. Make it ${DRIVER_NAME}`);
  return {
    origin: new Origin(node, NODE_DRIVER.kind),
    fileFindings: checkKind(node, NODE_DRIVER),
    metadata: { name, annotations: metadata.at('annotations').read(TEXTS, {}) as Record<string, string> },
    // Rancher stores a switch that the manifest leaves out as off.
    spec: {
      active: false,
      addCloudCredential: false,
      ...(spec.read(SPEC, {}) as NodeDriver['spec']),
      displayName,
    },
  };
}
