import { sealed } from './authorship';
import { frontPage } from './front-page';
import { helmRepository } from './helm-repository';
import type { Release } from './releases';
import { pinnedFiles, textFile, type SiteFile } from './site-file';

/** Every file of the site. `serve` and `export` differ only in where they put them. */
export async function buildSite(releases: Release[], baseUrl: string): Promise<SiteFile[]> {
  return [
    ...releases.flatMap((release) => pinnedFiles(release.version, release.files)),
    ...(await helmRepository(releases, baseUrl)),
    textFile('index.html', sealed(frontPage(releases, baseUrl))),
    textFile('healthz', 'ok\n'),
  ];
}
