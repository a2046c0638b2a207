import { listOf, textOf } from '../../core/facts';
import { note, type Note } from '../../core/migrating';
import type { ClusterPlan, Pool } from '../../core/planning';
import { describeProblem } from '../audit/report';

/** What `check` will say of the cluster's manifests. */
export function notesOf({ cluster, findings }: ClusterPlan): Note[] {
  return findings.map((finding) => {
    const pool = cluster.pools.find(({ id }) => id === finding.place);
    return note(finding.severity, (pool ? `pool ${pool.spec.name}: ` : '') + describeProblem(finding));
  });
}

export function describePool({ spec, config = {} }: Pool): string {
  const parts = [
    `${spec.quantity} x ${textOf(config, 'serverType')} in ${textOf(config, 'serverLocation')}`,
    `image ${textOf(config, 'image') || textOf(config, 'imageId')}`,
    ...listOf(config, 'networks').map((network) => `network ${network}`),
    ...listOf(config, 'firewalls').map((firewall) => `firewall ${firewall}`),
    ...(config.placementGroup ? [`placement group ${textOf(config, 'placementGroup')}`] : []),
    ...(config.disablePublic ? ['no public address'] : []),
  ];
  return `Pool ${spec.name}: ${parts.join(', ')}.`;
}
