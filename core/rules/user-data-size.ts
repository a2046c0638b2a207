import type { Key } from '../driver/fields';
import { LIMITS } from '../hetzner/limits';
import { error, warning, type Findings } from '../model/finding';

/** From Rancher 2.10 to 2.15 it packs to 10.4 to 10.8 KB, and Rancher adds its settings to it. */
const LEAST_INSTALL_SCRIPT_BYTES = 10_000;

/** A pool's cloud-init shares Hetzner's limit with Rancher's install script. `bytes` is the least that it takes. */
export function* checkSizeInPool(key: Key, noun: string, bytes: number): Findings {
  const limit = LIMITS.userDataBytes;
  const cause = `${noun} takes at least ${bytes} of the ${limit} bytes that Hetzner allows, and Rancher's install script needs over ${LEAST_INSTALL_SCRIPT_BYTES} more.`;
  if (bytes + LEAST_INSTALL_SCRIPT_BYTES > limit) {
    yield error('user-data-size', key, cause, 'Shorten it.', { extent: bytes });
  } else if (bytes > limit / 2) {
    yield warning('user-data-size', key, cause, 'Shorten it.');
  }
}
