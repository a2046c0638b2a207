import { isEqual } from '../common/difference';
import { filtered, isUnset, listOf, textOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import type { Cluster } from '../model/cluster';
import type { World } from '../model/world';
import { editsOf, withEdits, type ClusterDraft } from './draft';
import { afterMove, afterPatch, editedOf } from './editing';
import { mergedCluster } from './merge';
import { poolMembersOf } from './pools';
import { cleanRows } from './typing';

/** A pool that is added to a cluster takes these from the first, so that it is reached and guarded in the same way. */
const INHERITED: readonly Key[] = [
  'serverLocation',
  'networks',
  'usePrivateNetwork',
  'firewalls',
  'additionalKey',
  'disablePublic',
  'disablePublicIpv4',
  'disablePublicIpv6',
  'clusterId',
  'createFirewall',
  'firewallName',
  'autoCreateFirewallRules',
];

/** Without the first pool's blank entries and stray spaces, which would fail the new one too. */
export function inheritedFrom(first: Config): Config {
  const cleaned = (key: Key): unknown => {
    if (Array.isArray(first[key])) return cleanRows(listOf(first, key));
    return typeof first[key] === 'string' ? textOf(first, key).trim() : first[key];
  };
  const inherited: Config = Object.fromEntries(INHERITED.map((key) => [key, cleaned(key)]));
  return filtered(inherited, (key) => !isUnset(inherited[key]));
}

export interface ClusterState {
  stored?: Cluster;
  draft: ClusterDraft;
}

/** The draft of `after`, once a pool that is new in it has inherited, and edits have followed a config that moved on. */
export function carriedOver(before: ClusterState, after: ClusterState, world: World): ClusterDraft {
  const [earlier, members] = [before, after].map(({ stored, draft }) =>
    stored || draft.page ? poolMembersOf(stored, draft, mergedCluster(stored, draft), world) : [],
  );
  const [first] = members ?? [];
  let { draft } = after;
  for (const member of members ?? []) {
    const previous = earlier?.find(({ id }) => id === member.id);
    const edits = editsOf(draft, member.id);
    if (previous && !isEqual(previous.config, member.config)) {
      draft = withEdits(draft, member.id, afterMove(previous, member, edits, world));
    } else if (!draft.edits[member.id] && member.mode === 'create') {
      const from = first && first !== member ? editedOf(first, editsOf(draft, first.id), world).config : {};
      draft = withEdits(draft, member.id, afterPatch(member, edits, world, inheritedFrom(from)));
    }
  }
  return draft;
}
