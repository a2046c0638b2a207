import { dump, load, loadAll } from 'js-yaml';
import fixtures from '../../fixtures/stored-templates.json';

export interface Template {
  name: string;
  hetznerConfig: Record<string, unknown>;
  labels?: Record<string, string>;
  cloudCredentialId?: string;
  hiddenOnRead?: string[];
  /** What both shapes name alike, such as `nodeTaints` and the Docker options. */
  spec?: Record<string, unknown>;
}

export const TEMPLATES: Record<string, Template> = Object.fromEntries(
  fixtures.templates.map((template) => [template.name, template as Template]),
);

export const SECRET = 'Zq7'.padEnd(64, 'aB3');

/** A template with no fault, unless the given config brings one. */
export function template(name: string, config = {}, rest: Partial<Template> = {}): Template {
  const sound = { apiToken: SECRET, serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };
  return { name, hetznerConfig: { ...sound, ...config }, ...rest };
}

export function asKubernetes({ name, hetznerConfig, labels, cloudCredentialId, spec }: Template, index = 0) {
  return {
    apiVersion: 'management.cattle.io/v3',
    hetznerConfig,
    kind: 'NodeTemplate',
    metadata: { labels: labels ?? null, name: `nt-${index}`, namespace: 'cattle-global-nt' },
    spec: { cloudCredentialName: cloudCredentialId ?? '', displayName: name, driver: 'hetzner', ...spec },
  };
}

export function asApi(
  { name, hetznerConfig, labels, cloudCredentialId, hiddenOnRead, spec }: Template,
  index = 0,
) {
  const shown = Object.entries(hetznerConfig).filter(([key]) => !hiddenOnRead?.includes(key));
  return {
    type: 'nodeTemplate',
    id: `cattle-global-nt:nt-${index}`,
    name,
    driver: 'hetzner',
    labels,
    cloudCredentialId: cloudCredentialId ?? null,
    hetznerConfig: Object.fromEntries(shown),
    ...spec,
  };
}

export const machineConfig = (name: string, config: object) => ({
  apiVersion: 'rke-machine-config.cattle.io/v1',
  kind: 'HetznerConfig',
  metadata: { name, namespace: 'fleet-default' },
  ...config,
});

export const listOf = (items: unknown[]) => ({
  apiVersion: 'v1',
  items,
  kind: 'List',
  metadata: { resourceVersion: '' },
});

export const asYaml = (value: unknown) => dump(value, { noRefs: true, noArrayIndent: true });

export const asKubectlList = (templates: Template[]) => asYaml(listOf(templates.map(asKubernetes)));

export const asApiCollection = (templates: Template[], more = {}) =>
  JSON.stringify({ type: 'collection', resourceType: 'nodeTemplate', data: templates.map(asApi), ...more });

/** The documents that `migrate` printed, and the pool entries in their comments. */
export function readMigrated(yaml: string) {
  const comments = yaml.split('\n').filter((line) => /^# (?!For)/.test(line));
  const pools = load(comments.map((line) => `${line.slice(2)}\n`).join(''));
  return { configs: loadAll(yaml) as any[], pools: pools as any[] };
}
