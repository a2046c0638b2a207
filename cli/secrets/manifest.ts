import { byText, isMapping, PLACEHOLDER, text, toYaml, valueAt, type Json } from '../../core/facts';
import { objectsIn } from '../../core/planning';
import {
  anyOf,
  BLANK,
  COMMENTS,
  isPlain,
  listOf,
  mappingOf,
  matching,
  NAME,
  NOTHING,
  type Allowed,
  type Filter,
} from './allowed';

// What may be printed of the Kubernetes objects in a cluster's `additionalManifest`.

/** These hold only names, selectors and amounts, apart from their annotations. */
const PLAIN_KINDS = [
  'ClusterRole',
  'ClusterRoleBinding',
  'LimitRange',
  'Namespace',
  'NetworkPolicy',
  'PodDisruptionBudget',
  'PriorityClass',
  'ResourceQuota',
  'Role',
  'RoleBinding',
  'RuntimeClass',
  'Service',
  'ServiceAccount',
];

const VARIABLE = mappingOf({ value: anyOf(NAME, BLANK) });

/** Those that we give Hetzner's charts. */
const CHART_VALUES = mappingOf({
  additionalTolerations: listOf(mappingOf({ key: NAME, operator: NAME, effect: NAME })),
  networking: mappingOf({ enabled: BLANK, clusterCIDR: matching(/^[\da-f.:]+\/\d+$/) }),
  env: mappingOf({
    HCLOUD_LOAD_BALANCERS_LOCATION: VARIABLE,
    HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP: VARIABLE,
    HCLOUD_NETWORK_ROUTES_ENABLED: VARIABLE,
  }),
});

/** A text that is just how its parsed value would be written has no comment, and no first copy of a repeated key. */
function isAllParsed(yaml: string, parsed: Json): boolean {
  const letters = (each: string): string => each.replace(/[\s'"[\]{},|>-]/g, '');
  return letters(yaml) === letters(toYaml(parsed));
}

const CHART = mappingOf({
  apiVersion: NAME,
  kind: matching(/^HelmChart$/),
  metadata: mappingOf({ name: NAME, namespace: NAME }),
  spec: mappingOf({
    repo: matching(/^https:\/\/[\w.-]+\/?$/),
    chart: NAME,
    version: NAME,
    targetNamespace: NAME,
    bootstrap: BLANK,
    valuesContent: (value) => {
      const [values = {}] = objectsIn(text(value));
      return CHART_VALUES(values) && isAllParsed(text(value), values);
    },
  }),
});

function holdsOnlyWords(value: unknown): boolean {
  if (typeof value === 'string') return !/\s/.test(value) && isPlain(value);
  if (typeof value !== 'object' || !value) return true;
  if (isMapping(value) && value.annotations) return false;
  return Object.entries(value).every((entry) => entry.every(holdsOnlyWords));
}

const OBJECT: Allowed = anyOf(
  CHART,
  (value) => PLAIN_KINDS.includes(text(valueAt(value, 'kind'))) && holdsOnlyWords(value),
);

function titleOf(object: Json): string {
  const names = [object.kind, valueAt(object, 'metadata.name')];
  return names.every(NAME) ? names.join(' ') : 'a document';
}

/** `loss` ends the name of what is withheld. Many clusters have the same documents. */
const shownOf = byText((document): { shown: string; loss?: string } => {
  if (!document.trim()) return { shown: document };
  const [object = {}, second] = objectsIn(document);
  const hasAlias = /[\s[{,]\*[^\s'"]/.test(document);
  if (second || hasAlias || !OBJECT(object)) {
    return { shown: `# In place of ${titleOf(object)}\n${PLACEHOLDER}\n`, loss: ` (${titleOf(object)})` };
  }
  if (isAllParsed(document, object)) return { shown: document };
  return { shown: toYaml(object), loss: document.includes('#') ? COMMENTS : undefined };
});

/** Each document passes whole or not at all. */
export const MANIFEST: Filter = (value, name, withheld) => {
  if (typeof value !== 'string') return NOTHING(value, name, withheld);
  const documents = value.split(/^---(?=\s|$)\n?/m).map(shownOf);
  withheld.push(...documents.flatMap(({ loss }) => (loss ? name + loss : [])));
  return documents.map(({ shown }) => shown).join('---\n');
};
