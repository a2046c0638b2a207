import { load } from 'js-yaml';
import { expandsSafely, mayHaveAlias } from '../common/aliases';
import { differenceOf, withDifference, withValue } from '../common/difference';
import { array, object, text, valueAt, type Json } from '../common/json';
import { byText } from '../common/memo';
import type { ClusterSpec } from './spec';

// What a cluster's `additionalManifest` holds, and the values that the cluster gives a chart.

function parsed(yaml: string): Json | undefined {
  try {
    const value = load(yaml, { json: true });
    return !mayHaveAlias(yaml) || expandsSafely(value, yaml) ? object(value) : undefined;
  } catch {
    return undefined;
  }
}

/** One by one, so that a broken document hides no other. */
const documentsIn = byText((manifest) => manifest.split(/^---.*$/m).map(parsed));

export const objectsIn = byText((manifest): Json[] => documentsIn(manifest).map((each) => each ?? {}));

/** The line at which the first document begins that cannot be read. */
export function brokenLineOf(manifest: string): number | undefined {
  const at = documentsIn(manifest).indexOf(undefined);
  return at < 0
    ? undefined
    : manifest
        .split(/^---.*$/m, at)
        .join('')
        .split('\n').length;
}

export function manifestOf({ rkeConfig }: ClusterSpec): string {
  return text(rkeConfig?.additionalManifest);
}

export function hasChart(spec: ClusterSpec, name: string): boolean {
  return objectsIn(manifestOf(spec)).some((each) => text(valueAt(each, 'spec.chart')).endsWith(name));
}

function configOf(manifest: string, chart: unknown): Json | undefined {
  return objectsIn(manifest).find(
    (each) => each.kind === 'HelmChartConfig' && valueAt(each, 'metadata.name') === chart,
  );
}

const valuesIn = byText(parsed);

/** As Helm lays them over each other. Undefined if some are in a Secret, or cannot be read. */
function valuesOf(...holders: (Json | undefined)[]): Json | undefined {
  const specs = holders.flatMap((holder) => (holder ? [object(holder.spec)] : []));
  const layers = specs.flatMap((spec) => [object(spec.values), valuesIn(text(spec.valuesContent))]);
  if (layers.includes(undefined) || specs.some((spec) => array(spec.valuesSecrets).length)) return undefined;
  const values = layers.reduce<Json>(
    (below, layer) =>
      Object.keys(below).length ? withDifference(below, differenceOf({}, layer)) : object(layer),
    {},
  );
  const typed = (value: unknown): unknown => (/^(true|false)$/.test(text(value)) ? value === 'true' : value);
  return specs
    .flatMap((spec) => Object.entries(object(spec.set)))
    .reduce((all, [path, value]) => withValue(all, path.split('.'), typed(value)), values);
}

/** Those of a HelmChart in the manifest, with those of its HelmChartConfig. */
export function valuesOfChart(manifest: string, chart: Json): Json | undefined {
  return valuesOf(chart, configOf(manifest, valueAt(chart, 'metadata.name')));
}

/** Where a cluster gives a chart its values. */
export interface ChartValues {
  /** Absent unless all of them are at hand. */
  values?: Json;
  /** Names one of them for a message, so that nobody sets it in a second place that would replace the first. */
  describe(path: string, value?: unknown): string;
}

export function describing(place: string, prefix = ''): ChartValues['describe'] {
  return (path, value) => `${prefix}${path}${value === undefined ? '' : ` to ${value}`} ${place}`;
}

/** For one of the distribution's charts: under `chartValues`, or else in a HelmChartConfig. */
export function chartOfDistribution(spec: ClusterSpec, chart: string): ChartValues {
  const own = object(spec.rkeConfig?.chartValues?.[chart]);
  const config = Object.keys(own).length ? undefined : configOf(manifestOf(spec), chart);
  return config
    ? { values: valuesOf(config), describe: describing(`in the HelmChartConfig ${chart}`) }
    : { values: own, describe: describing('under chartValues', `${chart}.`) };
}

export function chartValuesIn(spec: ClusterSpec, chart: string): Json {
  return chartOfDistribution(spec, chart).values ?? {};
}
