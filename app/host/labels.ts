export interface Label {
  key: string;
  value: string;
}

export interface LabelRow extends Label {
  type: 'user' | 'system';
}

const SYSTEM_PREFIX = 'io.rancher.';

/** Labels of Rancher 1 that the editor neither shows nor reports, so that saving drops them. */
const HIDDEN = new RegExp(
  String.raw`^io\.rancher\.(scheduler\.affinity:.*|scheduler\.(global|ips|require_any)|service\.hash|` +
    String.raw`container\.(dns|hostname_override|pull_image|requested_ip|start_once))$`,
);

export function rowsOf(labels: Record<string, string | null>): LabelRow[] {
  return Object.entries(labels)
    .filter(([key]) => !HIDDEN.test(key))
    .map(([key, value]) => ({
      key,
      value: value ?? '',
      type: key.startsWith(SYSTEM_PREFIX) ? 'system' : 'user',
    }));
}

/** What the editor reports: nothing is trimmed, a row needs a key, and the last of a repeated key wins. */
export function labelsOf(rows: LabelRow[]): Label[] {
  const entries = rows
    .filter(({ key, value, type }) => key && (value || type === 'user'))
    .map(({ key, value, type }) => [type === 'user' ? key : key.toLowerCase(), value] as const);
  return [...new Map(entries)].map(([key, value]) => ({ key, value }));
}

/** Pasted lines of `key=value` or `key: value`. Text with neither sign is just a key. */
export function pastedLabels(text: string): Label[] {
  if (!/[=:]/.test(text)) return [];
  return text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => {
      const sign = line.includes('=') ? '=' : ':';
      const [key = '', ...rest] = line.split(sign);
      return { key: key.trim(), value: rest.join(sign).trim() };
    });
}
