export const FRONT_PAGE = 'index.html';
export const MANIFEST = 'hetzner-manifest.yaml';

export interface SiteAddress {
  /** Without a final slash. */
  baseUrl: string;
  /** Whether it is merely the address listened on, because nobody said which one Rancher uses. */
  isGuessed?: boolean;
}

export interface SiteFile {
  /** Relative to the base URL, with no leading slash. */
  path: string;
  bytes: Buffer;
  /** Whether the path holds these bytes for ever. The rest follows the base URL or the list of releases. */
  pinned: boolean;
}

export function pinnedFiles(folder: string, files: ReadonlyMap<string, Buffer>): SiteFile[] {
  return [...files].map(([name, bytes]) => ({ path: `${folder}/${name}`, bytes, pinned: true }));
}

export function textFile(path: string, text: string): SiteFile {
  return { path, bytes: Buffer.from(text), pinned: false };
}
