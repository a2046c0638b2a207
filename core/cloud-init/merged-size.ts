import { gzipSync, strToU8 } from 'fflate';
import { LIMITS } from '../hetzner/limits';
import { byText } from '../common/memo';

/** How Rancher lays YAML out when it writes a cloud-config anew. */
export interface Layout {
  step: number;
  indentsLists: boolean;
}

export function layoutOf(rancherMinor: number): Layout {
  return rancherMinor >= 15 ? { step: 4, indentsLists: true } : { step: 2, indentsLists: false };
}

/** Rancher gzips a script together with its own, and encodes the result. */
export const packedSizeOf = byText(
  (script): number => Math.ceil(gzipSync(strToU8(script), { level: 9 }).length / 3) * 4,
);

/**
 * The bytes that settings take at least, once they are written anew: without comments, and with each alias spelt out.
 * Counting stops far past Hetzner's limit, since aliases can multiply a short text without end.
 */
export function rewrittenSizeOf(settings: object, { step, indentsLists }: Layout): number {
  let bytes = 0;

  /** `indent` is that of the key or hyphen before the value. */
  function add(value: unknown, indent: number, isItem: boolean): void {
    const deeper = isItem ? indent + 2 : indent - (indent % step) + step;
    if (typeof value !== 'object' || value === null || value instanceof Date) {
      const text = typeof value === 'string' ? value : '0';
      const indentedLines = text.includes('\n') ? (text.match(/^./gm)?.length ?? 0) : 0;
      bytes += strToU8(text).length + indentedLines * deeper + 2;
      return;
    }
    const isList = Array.isArray(value);
    const own = isList && !isItem && !indentsLists ? indent : deeper;
    for (const [at, [key, child]] of Object.entries(value).entries()) {
      if (bytes > 4 * LIMITS.userDataBytes) return;
      // An item's first entry shares the hyphen's line.
      bytes += (at > 0 ? own : isItem ? 1 : own + 1) + (isList ? 1 : key.length + 1);
      add(child, own, isList);
    }
  }
  for (const [key, value] of Object.entries(settings)) {
    bytes += key.length + 1;
    add(value, 0, false);
  }
  return bytes;
}
