import type { Balancer, Target } from '../../hetzner/servers';
import { counted } from '../../common/words';
import type { Situation } from './situation';

export interface BalancerView {
  id: string;
  name: string;
  tone: 'success' | 'warning' | 'error';
  /** Such as "2 of 3 targets healthy". */
  summary: string;
  /** The cluster's own, the unhealthy first. */
  targets: { server: string; health: string; isHealthy: boolean }[];
}

function healthOf({ checks }: Target): { health: string; isHealthy: boolean } {
  const statuses = [...new Set(checks.map(({ status }) => status))].sort().reverse();
  const health = statuses.map((status) => {
    const ports = checks.filter((check) => check.status === status).map(({ port }) => port);
    return `${status} on ${ports.length === 1 ? 'port' : 'ports'} ${ports.join(', ')}`;
  });
  return { health: health.join('; ') || 'not checked', isHealthy: statuses.join() === 'healthy' };
}

/** Those that reach a server of the cluster. A forgotten server counts, since it may still get traffic. */
export function balancerViewsOf(
  balancers: readonly Balancer[],
  { pairs, strays }: Situation,
): BalancerView[] {
  const servers = [...pairs, ...strays].flatMap(({ server }) => server ?? []);
  const names = new Map(servers.map(({ id, name }) => [id, name]));

  return balancers.flatMap(({ id, name, targets: all }): BalancerView[] => {
    const own = all.filter(({ serverId }) => names.has(serverId));
    if (!own.length) return [];
    const targets = own
      .map((target) => ({ server: names.get(target.serverId) ?? '', ...healthOf(target) }))
      .sort((a, b) => Number(a.isHealthy) - Number(b.isHealthy) || a.server.localeCompare(b.server));
    const healthy = targets.filter(({ isHealthy }) => isHealthy).length;
    const hasServices = own.some(({ checks }) => checks.length);
    const health = hasServices
      ? `${healthy} of ${counted(own.length, 'target')} healthy`
      : `${counted(own.length, 'target')}, but no service to check`;
    const others = all.length > own.length ? `, and ${all.length - own.length} outside this cluster` : '';
    const tone = healthy === own.length ? 'success' : healthy || !hasServices ? 'warning' : 'error';
    return [{ id, name, tone, summary: health + others, targets }];
  });
}
