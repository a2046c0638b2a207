import { HetznerClient } from '../../../core/hetzner/client';
import { directRoute } from '../../../core/hetzner/routes';
import { CatalogueStore } from '../../../core/hetzner/store';
import { makeProject, TOKEN } from '../../../sandbox/hetzner';
import { projectReply } from '../../../sandbox/hetzner/replies';

/** A loaded store, answered by the fake Hetzner's logic without a socket. */
export async function storeOf(project = makeProject()) {
  const fetch = async (url) => {
    const { pathname, searchParams } = new URL(url);
    const { status, body } = projectReply(project, pathname.replace('/v1/', ''), searchParams);
    return { status, text: async () => JSON.stringify(body) };
  };
  const store = new CatalogueStore(
    new HetznerClient({ fetch, route: directRoute(TOKEN, 'http://127.0.0.1/v1') }),
  );
  await store.load();
  return store;
}
