import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

function noticeOf(packageFolder: string): string {
  const read = (file: string): string => readFileSync(path.join(packageFolder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const files = readdirSync(packageFolder).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is in the bundle, but has no licence file to pass on.`);
  return [`${name} ${version} (${license})`, ...files.sort().map(read)].join('\n\n');
}

/** The licences of the packages that these source files belong to. */
export function thirdPartyNotices(sources: string[]): string {
  const folders = new Set(sources.flatMap((source) => PACKAGE_FOLDER.exec(source)?.[0] ?? []));
  const notices = [...folders].map(noticeOf).sort();
  const heading =
    notices.length > 0
      ? 'component.js contains code of these packages.'
      : 'component.js contains no third-party code.';
  return `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
