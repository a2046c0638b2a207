import { load } from 'js-yaml';
import { toYaml } from '../../core/facts';
import { FIXED_DATE } from './archive';
import { sha256 } from './releases';
import { FRONT_PAGE, MANIFEST } from './site-file';

// Only the files themselves say who wrote them, because an upload can lose a separate record.

const LAST_LINE = /(?<=^|\n).*\n$/;

interface IndexEntry {
  created: Date;
  digest: string;
}

/** Ends a page or a YAML file with its own checksum, so that later exports know it, unless it was edited. */
export function sealed(name: string, text: string): string {
  const seal = `ui-driver-hetzner ${sha256(Buffer.from(text))}`;
  return text + (name.endsWith('.html') ? `<!-- ${seal} -->\n` : `# ${seal}\n`);
}

/** Whether an export wrote these bytes at this path of a site that has this Helm index. */
export function wasExported(name: string, bytes: Buffer, index: string): boolean {
  if (name === MANIFEST || name === FRONT_PAGE) return isSealed(name, bytes.toString());
  const charts = ownCharts(index);
  if (!charts) return false;
  return name === 'index.yaml' || charts.some(({ digest }) => digest === sha256(bytes));
}

function isSealed(name: string, text: string): boolean {
  return text === sealed(name, text.replace(LAST_LINE, ''));
}

/** Undefined for someone else's index. Helm writes real dates, also when it adds a chart to ours. */
function ownCharts(text: string): IndexEntry[] | undefined {
  try {
    const { entries } = load(text) as { entries: Record<string, IndexEntry[]> };
    const charts = Object.values(entries).flat();
    const isOwn =
      text === toYaml({ apiVersion: 'v1', entries, generated: FIXED_DATE }) &&
      charts.every(({ created }) => created.getTime() === FIXED_DATE.getTime());
    return isOwn ? charts : undefined;
  } catch {
    // It is not YAML, or not of that shape.
    return undefined;
  }
}
