import {
  formatLabel,
  isRancherLabel,
  isReservedByHetzner,
  labelFault,
  labelMapOf,
  labelsOf,
  parseLabel,
  type Label,
  type NodeLabels,
} from './grammar';

/** The node labels that belong on the servers too. */
export function mirrorable(labels: NodeLabels): Label[] {
  return labelsOf(labels).filter(
    (label) => !isRancherLabel(label.key) && !isReservedByHetzner(label.key) && !labelFault(label),
  );
}

export function missingFromServers(labels: NodeLabels, entries: readonly string[]): Label[] {
  const onServers = labelMapOf(entries);
  return mirrorable(labels).filter(({ key, value }) => onServers.get(key) !== value);
}

/** Sets each label, in the place that its key already has or else at the end. */
export function withLabels(entries: readonly string[], labels: readonly Label[]): string[] {
  const wanted = new Map(labels.map((label) => [label.key, formatLabel(label)]));
  const present = labelMapOf(entries);
  return [
    ...entries.map((entry) => wanted.get(parseLabel(entry)?.key ?? '') ?? entry),
    ...labels.filter(({ key }) => !present.has(key)).map(formatLabel),
  ];
}
