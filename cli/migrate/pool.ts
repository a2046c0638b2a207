import { whyNotInPool } from '../../core/edit/conversion';
import type { NodeLabels } from '../../core/labels/grammar';
import { MACHINE_CONFIG, type Stored } from '../input/stored';
import { note, type Note } from './note';

/** The template's labels that a pool can have. The others are added to `notes`. */
export function poolLabels({ labels }: Stored, notes: Note[]): NodeLabels {
  const kept = Object.entries(labels).filter(([key]) => {
    const reason = whyNotInPool(key);
    if (reason) notes.push(note('dropped', `label ${key}: ${reason}`));
    return !reason;
  });
  return Object.fromEntries(kept);
}

/** The template's part of an entry in a cluster's `machinePools`. Roles and size are not in a template. */
export function poolEntry({ labels, taints, credentialId }: Stored, name: string): object {
  return {
    name,
    machineConfigRef: { kind: MACHINE_CONFIG.kind, name },
    ...(credentialId && { cloudCredentialSecretName: credentialId }),
    ...(Object.keys(labels).length && { labels }),
    ...(taints.length && { taints }),
  };
}
