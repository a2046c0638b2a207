import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import express, { type Router } from 'express';

interface Manifest {
  name: string;
  version: string;
  rancher: { annotations: Record<string, string> };
}

/** `/v1/uiplugins` with one installed extension, served from the folder that its build wrote. */
export function uiPlugins(folder: string): Router {
  const { name, version, rancher }: Manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const endpoint = `https://extensions.example.test/${name}/${version}`;
  const entries = { [name]: { name, version, endpoint, metadata: rancher.annotations } };

  return express
    .Router()
    .get('/', (_, response) => response.json({ entries }))
    .use(`/${name}/${version}/plugin`, express.static(folder));
}
