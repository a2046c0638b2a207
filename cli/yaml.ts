import { dump } from 'js-yaml';

/** Unfolded and without anchors, so that the output can be searched and edited line by line. */
export function toYaml(value: unknown): string {
  return dump(value, { lineWidth: -1, noRefs: true });
}
