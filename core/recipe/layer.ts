import { textOf } from '../driver/config';
import { isStored, type Layer, type Member } from '../edit/member';
import type { AddressSource } from './address-script';
import { configOf } from './index';
import { splitUserData } from './user-data';

/** A stored pool keeps the script that it has, or goes on without one. */
export function sourceFor(member: Member, forNewPools: AddressSource | undefined): AddressSource | undefined {
  return isStored(member) ? splitUserData(textOf(member.config, 'userData')).source : forNewPools;
}

/** Keeps the address script out of the cloud-init editor, and puts it in on saving. */
export function addressLayer(forNewPools: AddressSource | undefined): Layer {
  return {
    peel(stored) {
      const { own, source } = splitUserData(textOf(stored, 'userData'));
      return source ? { ...stored, userData: own } : stored;
    },
    wrap: (own, member) => configOf(own, sourceFor(member, forNewPools)),
  };
}
