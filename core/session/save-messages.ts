import { maskTokens } from '../common/tokens';
import { describeCreations } from '../hetzner/creation';
import type { Write } from '../plan/plan';
import type { RequestFailure } from './host';

const SECRETS = {
  token: { content: "the cloud controller's token", choice: 'the controller' },
  address: { content: "the script that sets the nodes' private addresses", choice: 'the private network' },
};

function nounOf(write: Write): string {
  if (write.kind === 'config')
    return 'pool' in write ? `the machine config of pool ${write.pool}` : 'a machine config';
  if (write.kind === 'secret') return `the Secret for ${SECRETS[write.holds].content}`;
  return write.kind === 'cluster' ? 'the cluster' : 'the template';
}

function reasonOf({ message }: Error): string {
  return maskTokens(message);
}

export function describeFailedRead(error: Error, done: readonly Write[]): string {
  return `Rancher did not return what it holds now (${reasonOf(error)}), so nothing ${done.length ? 'more ' : ''}was saved. Save again.`;
}

export function describeFailedWrite(write: Write, failure: RequestFailure): string {
  const reason = reasonOf(failure);
  if (write.kind === 'token') {
    return `The template now uses the cloud credential, but its old token may still be in it (${reason}). Save again to remove that.`;
  }
  if (write.kind === 'secret' && failure.status === 403) {
    const { content, choice } = SECRETS[write.holds];
    return `You may not create Secrets in ${write.namespace}, and ${content} needs one. Ask an administrator for the role Create Clusters, or switch ${choice} off.`;
  }
  return failure.isUnclear
    ? `Rancher did not confirm that it stored ${nounOf(write)} (${reason}). Save again. The form first checks what Rancher holds, so nothing is stored twice.`
    : `Rancher did not store ${nounOf(write)}: ${reason}.`;
}

export function describeLoss(write: Write, titles: string[]): string {
  return `Rancher stored ${nounOf(write)} without ${titles.join(', ')}. The node driver may have changed since this page opened, so reload it.`;
}

export function describeLateCreation(write: Write): string {
  const noun = write.kind === 'cluster' ? `the cluster ${write.name}` : 'the template';
  return `Rancher did create ${noun} on the last try, without your changes since. Cancel here, and make those changes by editing it.`;
}

/** What an unfinished save has changed all the same. */
export function describeProgress(done: readonly Write[], kept: readonly Write[]): string[] {
  const stored = done.filter(({ kind }) => kind === 'config').map(nounOf);
  const made = done.flatMap((write) => (write.kind === 'hetzner' ? write.resource : []));
  const names = kept.flatMap((write) => ('name' in write ? `${write.name} (${nounOf(write)})` : []));
  return [
    ...(made.length
      ? [
          `The Hetzner project now has ${describeCreations(made)}. That costs nothing, and the next try makes nothing twice.`,
        ]
      : []),
    ...(stored.length ? [`Rancher has already stored your changes to ${stored.join(', and to ')}.`] : []),
    ...(names.length
      ? [
          `This could not be removed again: ${names.join(', ')}. If you do not go on, have an administrator delete it.`,
        ]
      : []),
  ];
}
