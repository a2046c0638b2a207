import type { Stream } from '../rancher/websocket';
import type { Change, Resources } from './resources';
import type { Role } from './roles';
import { present } from './steve';

/** What a page asks to be told about. Each event repeats these fields, by which the page knows its watch. */
interface Watch {
  resourceType: string;
  namespace?: string;
  /** The name alone, without the namespace. */
  id?: string;
  selector?: string;
  /** With `resource.changes`, an event only says that something changed, and the page reads again. */
  mode?: string;
}

interface WatchRequest extends Watch {
  stop?: boolean;
  /** What the page has seen. Changes since then are sent at once, so none slips between list and watch. */
  resourceVersion?: string;
}

function covers({ resourceType, namespace, id }: Watch, { type, resource }: Change): boolean {
  return (
    resourceType === type &&
    (!namespace || namespace === resource.metadata.namespace) &&
    (!id || id === resource.metadata.name)
  );
}

/** `/v1/subscribe`. Steve sends changes only of what the page watches. Like the lists, it ignores selectors. */
export function steveStream(
  resources: Resources,
  version: string,
  role: Role,
  isPushing: () => boolean,
): Stream {
  return {
    ping: { interval: 30_000, data: { version } },
    open({ socket, origin, send }): () => void {
      const watches = new Map<string, Watch>();

      function tell(watch: Watch, change: Change): void {
        if (!isPushing() || !covers(watch, change)) return;
        const { event, type, resource, revision } = change;
        const told =
          watch.mode === 'resource.changes'
            ? { name: watch.mode }
            : { name: `resource.${event}`, data: present(type, resource, `${origin}/v1`, role) };
        send({ ...watch, ...told, revision: String(revision) });
      }

      socket.on('message', (message) => {
        const { stop, resourceVersion, ...asked }: WatchRequest = JSON.parse(String(message));
        const { resourceType, namespace, id, selector, mode } = asked;
        const watch = { resourceType, namespace, id, selector, mode };
        const key = JSON.stringify(watch);

        if (stop) {
          if (watches.delete(key)) send({ ...watch, name: 'resource.stop' });
        } else if (!watches.has(key)) {
          watches.set(key, watch);
          send({ ...watch, name: 'resource.start' });
          if (resourceVersion) resources.since(Number(resourceVersion)).forEach((past) => tell(watch, past));
        }
      });

      const tellAll = (change: Change): void => watches.forEach((watch) => tell(watch, change));
      resources.events.on('change', tellAll);
      return () => resources.events.off('change', tellAll);
    },
  };
}
