import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import express, { type Router } from 'express';

interface Manifest {
  name: string;
  version: string;
  rancher: { annotations: Record<string, string> };
}

const RIVAL = { name: 'hetzner-node-driver', version: '1.0.0' };

/** The least that an extension needs to claim the Hetzner pool form. */
const RIVAL_SCRIPT = `window['${RIVAL.name}-${RIVAL.version}'] = {
  default: (plugin) => plugin.register('machine-config', 'hetzner', async () => ({ render: () => 'Another form' })),
};`;

/** `/v1/uiplugins` with our extension, served from the folder that its build wrote, and perhaps another. */
export function uiPlugins(folder: string, hasRival = false): Router {
  const ours: Manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const entries = [ours, ...(hasRival ? [RIVAL] : [])].map(({ name, version }) => {
    const endpoint = `https://extensions.example.test/${name}/${version}`;
    return [name, { name, version, endpoint, metadata: ours.rancher.annotations }];
  });

  return express
    .Router()
    .get('/', (_, response) => response.json({ entries: Object.fromEntries(entries) }))
    .use(`/${RIVAL.name}`, (_, response) => void response.type('js').send(RIVAL_SCRIPT))
    .use(`/${ours.name}/${ours.version}/plugin`, express.static(folder));
}
