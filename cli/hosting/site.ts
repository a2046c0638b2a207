import { manifestOf } from '../install/manifest';
import { sealed } from './authorship';
import { frontPage } from './front-page';
import { helmRepository } from './helm-repository';
import { pickRelease, type Release } from './releases';
import { FRONT_PAGE, MANIFEST, pinnedFiles, textFile, type SiteAddress, type SiteFile } from './site-file';

/** Every file of the site, for releases listed newest first. `serve` and `export` differ only in where they put them. */
export async function buildSite(releases: Release[], address: SiteAddress): Promise<SiteFile[]> {
  const { baseUrl, isGuessed } = address;
  const newest = pickRelease(releases);
  const { version, rancher } = newest;
  const manifest = manifestOf({ baseUrl, release: version, hasExtension: Boolean(rancher.extension) });
  const sealedFile = (name: string, text: string): SiteFile => textFile(name, sealed(name, text));
  return [
    ...releases.flatMap((release) => pinnedFiles(release.version, release.files)),
    ...(await helmRepository(releases, baseUrl)),
    // A file is applied unread, and would store an address in Rancher that its server may not reach.
    ...(isGuessed ? [] : [sealedFile(MANIFEST, manifest)]),
    sealedFile(FRONT_PAGE, frontPage(newest, releases.slice(1), address)),
    textFile('healthz', 'ok\n'),
  ];
}
