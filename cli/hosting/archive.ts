import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { Header, Pack, Parser, ReadEntry } from 'tar';

/** The date of every entry, and of every chart in the index: real dates would change the bytes. */
export const FIXED_DATE = new Date('2000-01-01T00:00:00Z');

/** A gzipped tar whose bytes depend only on the files' paths and contents. */
export function archive(files: ReadonlyMap<string, Buffer>): Promise<Buffer> {
  // Rancher unpacks a file only if an earlier entry has created its folder.
  const names = new Set([...files.keys()].flatMap((name) => [...foldersOf(name), name]));
  const pack = new Pack({ gzip: true, portable: true, mtime: FIXED_DATE });
  for (const name of [...names].sort()) {
    const bytes = files.get(name);
    const kind = bytes
      ? ({ type: 'File', mode: 0o644 } as const)
      : ({ type: 'Directory', mode: 0o755 } as const);
    const entry = new ReadEntry(
      new Header({ ...kind, path: name, size: bytes?.length ?? 0, mtime: FIXED_DATE }),
    );
    pack.add(entry);
    entry.end(bytes ?? Buffer.alloc(0));
  }
  return pack.end().concat();
}

/** Whether both archives are whole and unpack alike. Their bytes may differ with the versions of zlib and tar. */
export function unpackAlike(one: Buffer, other: Buffer): boolean {
  try {
    return isDeepStrictEqual(entriesOf(one), entriesOf(other));
  } catch {
    // It is cut short, or no archive.
    return false;
  }
}

function entriesOf(bytes: Buffer): [string, Buffer][] {
  const entries: [string, Buffer[]][] = [];
  const onReadEntry = (entry: ReadEntry): void => {
    const chunks: Buffer[] = [];
    entries.push([entry.path, chunks]);
    entry.on('data', (chunk) => chunks.push(chunk));
  };
  new Parser({ strict: true, onReadEntry }).end(gunzipSync(bytes));
  return entries.map(([name, chunks]) => [name, Buffer.concat(chunks)]);
}

/** `a/b/c` gives `a/` and `a/b/`. */
export function foldersOf(name: string): string[] {
  const parent = path.posix.dirname(name);
  return parent === '.' ? [] : [...foldersOf(parent), `${parent}/`];
}
