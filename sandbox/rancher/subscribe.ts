import { withLinks } from './api';
import type { Resource } from './collection';
import type { Templates } from './templates';
import { NORMAN_PING, type Stream } from './websocket';

/** `/v3/subscribe`. Norman sends every change unasked, and calls a new resource a change too. */
export function templateStream(templates: Templates, isPushing: () => boolean): Stream {
  return {
    ping: NORMAN_PING,
    open({ origin, send }): () => void {
      function push(name: string, template: Resource): void {
        if (isPushing()) send({ name, data: withLinks(`${origin}/v3`, 'nodeTemplate', template) });
      }
      templates.events.on('event', push);
      return () => templates.events.off('event', push);
    },
  };
}
