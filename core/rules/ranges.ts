import { clusterRangesOf } from '../model/distribution';
import { networksOf } from '../hetzner/lookup';
import { rangesOverlap } from '../hetzner/ranges';
import { warning, type Findings } from '../model/finding';
import type { ClusterSubject, PoolSubject } from './subject';

const CLUSTER_RANGES = [
  { name: 'pod', key: 'cluster-cidr', label: 'Cluster CIDR' },
  { name: 'service', key: 'service-cidr', label: 'Service CIDR' },
] as const;

/** Servers get their addresses from a network's subnets, so the rest of its range may overlap. */
export function* checkRanges({ config, catalogue }: PoolSubject, { spec }: ClusterSubject): Findings {
  const inUse = CLUSTER_RANGES.flatMap((kind) =>
    clusterRangesOf(spec, kind.key).map((range) => ({ ...kind, range })),
  );
  for (const network of networksOf(config, catalogue)) {
    const subnet = network.subnets.find((each) => inUse.some(({ range }) => rangesOverlap(each, range)));
    if (!subnet) continue;
    const overlapping = inUse.filter(({ range }) =>
      network.subnets.some((each) => rangesOverlap(each, range)),
    );
    const ranges = overlapping.map(({ name, range }) => `${name} range ${range}`).join(' and ');
    const settings = overlapping.map(({ label }) => label).join(' and ');
    const cause = `Network ${network.name} has the subnet ${subnet}, and overlaps the cluster's ${ranges}, so addresses can clash.`;
    const wayOut = `Pick another network, or change ${settings} under Networking.`;
    yield warning('range-overlap', 'networks', cause, wayOut, { about: [network.id] });
  }
}
