import { shellWord } from '../../core/driver/flags';
import { driverArchiveUrl } from '../install/driver-archive';
import { CREATE_DRIVER, formSettings } from '../install/node-driver';
import type { Release } from './releases';

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
section { margin: 1.5rem 0; padding: 0 1.25rem 1rem; border: 1px solid #8886; border-radius: 6px; }
h2 { margin-bottom: 0; }
h3 { margin: 1.25rem 0 0; font-size: 1rem; }
dl { margin: 0; }
dt { margin-top: 0.5rem; font-size: 0.875rem; }
dd { display: flex; gap: 0.5rem; align-items: start; margin: 0.25rem 0; }
dd code { flex: 1; padding: 0.35rem 0.5rem; border-radius: 4px; background: #8882; overflow-wrap: anywhere; }
button { min-width: 5.5rem; padding: 0.25rem; font: inherit; }
`;

// Browsers offer the clipboard on secure pages only. Elsewhere the value is left selected.
const SCRIPT = `
for (const button of document.querySelectorAll('dd button')) {
  button.addEventListener('click', async () => {
    const value = button.previousElementSibling;
    getSelection().selectAllChildren(value);
    try {
      await navigator.clipboard.writeText(value.textContent);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected';
    }
    setTimeout(() => (button.textContent = 'Copy'), 2000);
  });
}
`;

/** One self-contained page that lists the releases and the values to paste into Rancher. */
export function frontPage(releases: Release[], baseUrl: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hetzner Cloud for Rancher</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main>
<h1>Hetzner Cloud for Rancher</h1>
<p>Each release has its own address and never changes. To upgrade or roll back, point Rancher at another one.</p>
<p><strong>If Rancher already has a Hetzner driver, keep its Download URL and add no second one</strong> until you
have read the install guide. Other drivers have the same name, and replacing one can take its clusters down.</p>
${releases.map((release) => releaseSection(release, baseUrl)).join('\n') || '<p>No release is published yet.</p>'}
</main>
<script>${SCRIPT}</script>
</html>
`;
}

function releaseSection({ version, rancher, driver }: Release, baseUrl: string): string {
  const { uiUrl, whitelistDomains } = formSettings(baseUrl, version);
  const manifest = `ui-driver-hetzner manifest --base-url ${shellWord(baseUrl)} --release ${version}`;
  const groups = [
    group(`Node templates (RKE1), Rancher ${rancher.form}`, {
      'Download URL': [driverArchiveUrl(driver.recommended)],
      'Custom UI URL': [uiUrl],
      'Whitelist Domains': whitelistDomains,
    }),
    rancher.extension &&
      group(`Machine pools (RKE2 and K3s), Rancher ${rancher.extension}`, {
        'Node driver, which also serves RKE1': [`${manifest} | ${CREATE_DRIVER}`],
        'Extension repository (Index URL)': [baseUrl],
      }),
  ];
  return `<section>
<h2>Release ${escape(version)}</h2>
<p>Driver ${escape(driver.range)}; ${escape(driver.recommended)} is recommended.
<a href="${escape(`${baseUrl}/${version}/SHA256SUMS`)}">Checksums</a></p>
${groups.filter(Boolean).join('\n')}
</section>`;
}

function group(title: string, fields: Record<string, string[]>): string {
  const copyable = (value: string): string =>
    `<dd><code>${escape(value)}</code><button type="button" aria-live="polite">Copy</button></dd>`;
  const rows = Object.entries(fields).map(
    ([name, values]) => `<dt>${name}</dt>${values.map(copyable).join('')}`,
  );
  return `<h3>${escape(title)}</h3>\n<dl>\n${rows.join('\n')}\n</dl>`;
}

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
