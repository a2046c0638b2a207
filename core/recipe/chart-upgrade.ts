import { text, valueAt } from '../common/json';
import { compareNames } from '../hetzner/lookup';
import { CONTROLLER_NAME } from '../model/controller';
import { objectsIn } from '../model/manifest';
import { CHART_PINS, VOLUMES_CHART, type ChartPins } from './charts';

/** Whether a cloud controller is no newer than the one that we pin for an older Kubernetes. */
export function isOutdated(controller: string, pins: ChartPins): boolean {
  const older = CHART_PINS[CHART_PINS.indexOf(pins) - 1];
  return older !== undefined && compareNames(controller, older.controller) <= 0;
}

function withPin(document: string, pins: ChartPins): string {
  const versionIn = (yaml: string): string =>
    text(valueAt(objectsIn(yaml)[0], 'spec.version')).replace(/^v/, '');
  const chart = text(valueAt(objectsIn(document)[0], 'spec.chart'));
  const pin = chart.endsWith(CONTROLLER_NAME)
    ? pins.controller
    : chart.endsWith(VOLUMES_CHART) && pins.volumes;
  if (!pin || !versionIn(document) || compareNames(versionIn(document), pin) >= 0) return document;
  // A label or the chart's values may have a version too, so each place is tried.
  const edits = [...document.matchAll(/(?<=\bversion["']?: *["']?)v?[\d.]+/g)].map(
    ({ 0: old, index }) => document.slice(0, index) + pin + document.slice(index + old.length),
  );
  return edits.find((edited) => versionIn(edited) === pin) ?? document;
}

/** The manifest with these versions in place of older ones. No other character changes. */
export function withPins(manifest: string, pins: ChartPins): string {
  return manifest
    .split(/(^---.*$)/m)
    .map((document) => withPin(document, pins))
    .join('');
}
