import { RECOMMENDED_RELEASE } from '../../core/facts';
import { driverArchiveUrl } from '../install/driver-archive';
import { helmInstall } from '../install/extension';
import { createDriver, formSettings } from '../install/node-driver';
import { SCRIPT, STYLE } from './front-page-assets';
import { CHECKSUMS, type Release } from './releases';
import { MANIFEST, type SiteAddress } from './site-file';

/** One self-contained page: the steps for each Rancher with the newest release, and the older ones folded away. */
export function frontPage(newest: Release, older: Release[], address: SiteAddress): string {
  const { baseUrl } = address;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hetzner Cloud for Rancher</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main>
<h1>Hetzner Cloud for Rancher</h1>
<p class="aside">Release ${escape(newest.version)}, with driver ${RECOMMENDED_RELEASE}.
Follow the steps for your version of Rancher. ${checksumsLink(newest, baseUrl)}</p>
<p class="caution"><strong>If Rancher already has a Hetzner driver, keep its Download URL and add no second one</strong>
until you have read the install guide, <code>docs/install.md</code>. Other drivers have the same name, and replacing
one can take its clusters down.</p>
<div class="routes">
${poolsRoute(newest, address)}
${templatesRoute(newest, baseUrl)}
</div>
${olderReleases(older, baseUrl)}
</main>
<script>${SCRIPT}</script>
</html>
`;
}

function poolsRoute({ version, rancher }: Release, { baseUrl, isGuessed }: SiteAddress): string {
  if (!rancher.extension) return '';
  const purpose = 'For RKE2 and K3s clusters.';
  if (isGuessed) {
    const reason = `<p class="caution">Rancher's server downloads the extension from this site, and the site does not
know at which address. Start <code>serve</code> with <code>--base-url</code> to get the manifest and the steps.</p>`;
    return route(rancher.extension, purpose, reason);
  }
  return route(
    rancher.extension,
    purpose,
    steps(
      `Download <a href="${escape(`${baseUrl}/${MANIFEST}`)}" download>${MANIFEST}</a>, which holds the driver and the
extension's repository. Create them in Rancher's own cluster, <b>local</b>:
${copyable(createDriver(MANIFEST))}`,
      `Under <b>Extensions → Available</b>, install <b>Hetzner Cloud</b> and reload the page.
<details><summary>Or install it with Helm</summary>${copyable(helmInstall(baseUrl, version))}</details>`,
      `Once the driver is <b>Active</b>, choose <b>Cluster Management → Create → Hetzner Cloud</b>. Give it a
Read &amp; Write API token of your Hetzner project.`,
      `Type a name, and press <b>Create</b>. In release 1.2.0, press <b>Create Network and Firewall</b> first. For
volumes and load balancers, switch on the cloud controller before you create the cluster.`,
    ),
  );
}

function templatesRoute({ version, rancher }: Release, baseUrl: string): string {
  const { uiUrl, whitelistDomains } = formSettings(baseUrl, version);
  const settings = fields({
    'Download URL': [driverArchiveUrl(RECOMMENDED_RELEASE)],
    'Custom UI URL': [uiUrl],
    'Whitelist Domains': whitelistDomains,
  });
  return route(
    rancher.form,
    `For RKE1 node templates only.${rancher.extension ? ' For RKE2 as well, use the manifest.' : ''}`,
    steps(
      `Under <b>Drivers → Node Drivers</b>, choose <b>Add Node Driver</b> and enter:\n${settings}`,
      'Once the driver is <b>Active</b>, reload the page and add a node template.',
    ),
  );
}

/** They name no driver: going back to an older one breaks what is stored. */
function olderReleases(releases: Release[], baseUrl: string): string {
  if (releases.length === 0) return '';
  const rows = releases.map(
    (
      release,
    ) => `<dt><b>${escape(release.version)}</b>, ${release.rancher.extension ? 'form and extension' : 'form only'}.
${checksumsLink(release, baseUrl)}</dt>
<dd>${copyable(formSettings(baseUrl, release.version).uiUrl)}</dd>`,
  );
  return `<details class="card">
<summary>Older releases</summary>
<p>A release never changes. To roll back, give the driver one of these as its Custom UI URL, or choose that version under
<b>Extensions → Installed</b>.</p>
<dl>
${rows.join('\n')}
</dl>
</details>`;
}

function route(range: string, purpose: string, body: string): string {
  return `<section class="card">
<h2>Rancher ${escape(inWords(range))}</h2>
<p class="aside">${purpose}</p>
${body}
</section>`;
}

/** `>=2.10.0` is "2.10 or later", and `>=2.3.0 <2.12.0` is "2.3 to 2.11". */
function inWords(range: string): string {
  return range
    .replace(/^>=(\d+\.\d+)\.0$/, '$1 or later')
    .replace(
      /^>=(\d+\.\d+)\.0 <(\d+)\.([1-9]\d*)\.0$/,
      (_, first: string, major: string, minor: string) => `${first} to ${major}.${Number(minor) - 1}`,
    );
}

function steps(...items: string[]): string {
  return `<ol>\n${items.map((item) => `<li>${item}</li>`).join('\n')}\n</ol>`;
}

function fields(values: Record<string, string[]>): string {
  const rows = Object.entries(values).map(
    ([name, texts]) => `<dt>${name}</dt><dd>${texts.map(copyable).join('')}</dd>`,
  );
  return `<dl>\n${rows.join('\n')}\n</dl>`;
}

function copyable(text: string): string {
  return `<div class="value"><code>${escape(text)}</code><button type="button" aria-live="polite">Copy</button></div>`;
}

function checksumsLink({ version }: Release, baseUrl: string): string {
  return `<a href="${escape(`${baseUrl}/${version}/${CHECKSUMS}`)}">Checksums</a>`;
}

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
