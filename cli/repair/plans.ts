import { CLUSTER_RULES } from '../../core/checks';
import type { Member } from '../../core/edit/member';
import { Repairer } from '../../core/edit/repairs';
import { ACCOUNT, inputOf, loneMember, type Target } from '../audit/audit';
import type { FleetAudit } from '../audit/fleet-audit';
import { linkClusters, type LinkedCluster } from '../audit/links';
import type { Fleet } from '../input/fleet';
import { impliedNamespace } from '../input/only';
import type { Stored } from '../input/stored';
import { specEdits } from './cluster';
import { configEdits } from './config';
import type { Plan } from './plan';
import { replacedBy, type Use } from './replacement';

const TEMPLATE_NAMESPACE = 'cattle-global-nt';

/** Where a config is judged: in the first pool that uses it, or alone. */
interface Place {
  repairer: Repairer;
  member: Member;
  uses: Use[];
}

function placeAlone(stored: Stored, target: Target): Place {
  const member = loneMember(stored, target);
  const input = inputOf(target, { engine: stored.engine, members: [member] });
  return { repairer: new Repairer(input, CLUSTER_RULES), member, uses: [] };
}

function enter(
  { cluster, pools, facts }: LinkedCluster,
  target: Target,
  places: Map<Stored, Place>,
): Repairer {
  const seats = pools.flatMap(({ pool, config: stored }, index) => {
    if (!stored) return [];
    const setting = { account: ACCOUNT, pool };
    const { config } = stored;
    const member: Member = { id: String(index), mode: 'view', config, stored: setting, current: setting };
    return [{ stored, pool, member }];
  });
  const page = { members: seats.map(({ member }) => member), cluster: { ...facts, current: cluster.spec } };
  const repairer = new Repairer(inputOf(target, { engine: 'rke2', ...page }), CLUSTER_RULES);
  for (const { stored, pool, member } of seats) {
    const place = places.get(stored) ?? { repairer, member, uses: [] };
    place.uses.push({ cluster: cluster.name, pool });
    places.set(stored, place);
  }
  return repairer;
}

/**
 * A plan for each picked object. The audit is of the whole input, since a cluster that was not picked still has
 * nodes. Clusters come first: a pool's patch changes its cluster's status, and so the resourceVersion.
 */
export function* plansOf(audit: FleetAudit, picked: Fleet): Iterable<Plan> {
  const implied = impliedNamespace(audit.fleet);
  const targets = new Map(audit.clusters.map(({ cluster, target }) => [cluster, target]));
  const pickedClusters = new Set(picked.clusters);
  const places = new Map<Stored, Place>();

  for (const linked of linkClusters(audit.fleet)) {
    const { origin, name, namespace } = linked.cluster;
    const repairer = enter(linked, targets.get(linked.cluster) ?? audit.target, places);
    if (!pickedClusters.has(linked.cluster)) continue;
    yield { origin, name, namespace: namespace || implied, ...specEdits(linked.cluster, repairer) };
  }
  for (const stored of picked.stored) {
    const { origin, name, engine } = stored;
    const target = audit.targetFor(stored);
    const { repairer, member, uses } = places.get(stored) ?? placeAlone(stored, target);
    yield {
      origin,
      name,
      namespace: origin.namespace || (engine === 'rke1' ? TEMPLATE_NAMESPACE : implied),
      ...configEdits(stored, target.driver.schema, repairer, member),
      replaces: replacedBy(stored, uses),
    };
  }
}
