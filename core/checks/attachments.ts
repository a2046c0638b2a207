import { addressingOf } from '../driver/addressing';
import { listOf, textOf } from '../driver/config';
import type { Attachment } from '../hetzner/catalogue';
import { findPrimaryIp, findResource } from '../hetzner/lookup';
import { error, warning, type Problems, type Subject } from './problem';
import { gone } from './references';
import { removal } from './repairs';

interface Use {
  key: string;
  noun: string;
  reference: string;
  isListLoaded: boolean;
  found?: Attachment;
}

function* checkUse(
  { config, nodes = 1 }: Subject,
  { key, noun, reference, isListLoaded, found }: Use,
): Problems {
  const title = `${noun} ${found?.name || reference}`;
  const repair = removal(config, key, reference);
  const location = textOf(config, 'serverLocation');
  if (isListLoaded && !found) {
    yield gone('attachment-gone', config, key, noun, reference);
  } else if (found && location && found.location !== location) {
    yield error(
      'attachment-location',
      key,
      `${title} is in ${found.location}, not ${location}. Remove it or pick another.`,
      repair,
    );
  } else if (found?.inUse) {
    yield error(
      'attachment-in-use',
      key,
      `${title} belongs to a server, so no new node can take it. Detach or remove it.`,
      repair,
    );
  } else if (nodes > 1) {
    const message = `${title} fits one server, but this pool can reach ${nodes}, counting autoscaling and updates. Remove it.`;
    yield error('attachment-single-node', key, message, repair);
  } else {
    const message = `${title} fits one server, so a second node or a rolling replacement fails. Use it for a single node only.`;
    yield warning('attachment-single-node', key, message, repair);
  }
}

function* checkPrimaryIp(subject: Subject, version: 4 | 6, isEnabled: boolean): Problems {
  const { config, catalogue } = subject;
  const [key, noun] = [`primaryIpv${version}`, `Primary IPv${version}`];
  const reference = textOf(config, key);
  if (!reference) return;

  const found = findPrimaryIp(catalogue.primaryIps, reference);
  if (!isEnabled || (found && found.family !== `ipv${version}`)) {
    const cause = isEnabled ? `is no IPv${version} address` : `is set while public IPv${version} is off`;
    yield error(
      'primary-ip-family',
      key,
      `${noun} ${reference} ${cause}. Remove it.`,
      removal(config, key, reference),
    );
  } else {
    yield* checkUse(subject, { key, noun, reference, isListLoaded: !!catalogue.primaryIps, found });
  }
}

/** Volumes and primary IPs, each of which fits one server in one location. */
export function* checkAttachments(subject: Subject): Problems {
  const { volumes } = subject.catalogue;
  for (const reference of listOf(subject.config, 'volumes').filter(Boolean)) {
    const found = findResource(volumes, reference);
    yield* checkUse(subject, { key: 'volumes', noun: 'Volume', reference, isListLoaded: !!volumes, found });
  }
  const { publicIpv4, publicIpv6 } = addressingOf(subject.config);
  yield* checkPrimaryIp(subject, 4, publicIpv4);
  yield* checkPrimaryIp(subject, 6, publicIpv6);
}
