import { MANAGEMENT } from './resources';

/** The user's part in every cluster. The last two have the global role User-Base. */
export type Role = 'admin' | 'owner' | 'member';

const ADMINS_ONLY = [`${MANAGEMENT}.nodedriver`, `${MANAGEMENT}.kontainerdriver`, 'secret'];

/** Steve leaves out the schema of a type that the user has no right to. */
export function maySee(role: Role, type: string): boolean {
  return role === 'admin' || !ADMINS_ONLY.includes(type);
}

/** Rancher's proxy also lends a cluster's credential to exactly those who may update the cluster. */
export function mayUpdate(role: Role): boolean {
  return role !== 'member';
}
