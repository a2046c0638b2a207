import type { Page } from '@playwright/test';

interface Snapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
  nodes: number[];
}

/** Compiled code and the browser's own timing records grow for a while in any page that is being driven. */
const NOT_DATA = ['code', 'native', 'hidden', 'object shape', 'synthetic'];

/** The bytes that a page's live objects, arrays, strings and closures take. */
export async function liveDataBytes(page: Page): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  const chunks: string[] = [];
  devTools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await devTools.send('HeapProfiler.takeHeapSnapshot');
  await devTools.detach();

  const { snapshot, nodes } = JSON.parse(chunks.join('')) as Snapshot;
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const size = fields.indexOf('self_size');
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (!NOT_DATA.includes(types[0][nodes[at] ?? 0] ?? '')) bytes += nodes[at + size] ?? 0;
  }
  return bytes;
}
