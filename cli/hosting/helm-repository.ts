import { toYaml } from '../../core/facts';
import { archive, FIXED_DATE } from './archive';
import { chartOf, type PluginPackage } from './chart';
import { sha256, type Release } from './releases';
import { pinnedFiles, textFile, type SiteFile } from './site-file';

/** The Helm repository that Rancher's Extensions page installs from, with the files its charts point at. */
export async function helmRepository(releases: Release[], baseUrl: string): Promise<SiteFile[]> {
  const files: SiteFile[] = [];
  const entries: Record<string, object[]> = {};

  for (const release of releases) {
    const packageJson = release.files.get('plugin/package.json');
    if (!packageJson) continue;
    const plugin = JSON.parse(packageJson.toString()) as PluginPackage;
    const folder = `extensions/${plugin.name}/${plugin.version}`;
    const chartPath = `assets/${plugin.name}-${plugin.version}.tgz`;
    const { metadata, bytes } = await chartOf(plugin, {
      endpoint: `${baseUrl}/${folder}`,
      icon: `${baseUrl}/${release.version}/hetzner.svg`,
    });

    files.push(...(await pluginFiles(release, folder)), { path: chartPath, bytes, pinned: false });
    const entry = { ...metadata, created: FIXED_DATE, digest: sha256(bytes), urls: [chartPath] };
    (entries[plugin.name] ??= []).push(entry);
  }

  return [...files, textFile('index.yaml', toYaml({ apiVersion: 'v1', entries, generated: FIXED_DATE }))];
}

/** Rancher 2.10 downloads the files that `files.txt` lists. Later versions try the archive first. */
async function pluginFiles(release: Release, folder: string): Promise<SiteFile[]> {
  const files = new Map([...release.files].filter(([name]) => name.startsWith('plugin/')));
  files.set('files.txt', Buffer.from(`${[...files.keys()].sort().join('\n')}\n`));

  // Rancher unpacks into the plugin's cache folder, and then looks for the version inside it.
  const versioned = new Map([...files].map(([name, bytes]) => [`${release.version}/${name}`, bytes]));
  return [
    ...pinnedFiles(folder, files),
    { path: `${folder}.tgz`, bytes: await archive(versioned), pinned: true },
  ];
}
