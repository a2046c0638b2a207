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

/** Whether a node label belongs on the servers too. */
function isMirrorable(label: Label): boolean {
  return !isRancherLabel(label.key) && !isReservedByHetzner(label.key) && !labelFault(label);
}

export function mirrorable(labels: NodeLabels): Label[] {
  return labelsOf(labels).filter(isMirrorable);
}

export function missingFromServers(labels: NodeLabels, entries: readonly string[]): Label[] {
  const onServers = labelMapOf(entries);
  return labelsOf(labels).filter((label) => onServers.get(label.key) !== label.value && isMirrorable(label));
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
