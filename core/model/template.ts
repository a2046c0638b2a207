import { textOf, type Config, type Engine } from '../driver/config';
import type { Account } from '../hetzner/account';
import type { NodeLabels } from '../labels/grammar';

/** A config that stands alone: a node template (`rke1`), or a machine config whose cluster is not at hand (`rke2`). */
export interface Template {
  engine: Engine;
  /** The driver's keys. */
  config: Config;
  /** For the Kubernetes nodes. */
  labels: NodeLabels;
  /** Empty for none. */
  credentialId: string;
  /** Rancher holds a token that it never returns. */
  hasWriteOnlyToken?: boolean;
  /** Rancher's `engineInstallURL`. */
  dockerInstallUrl?: string;
}

/** A credential overrides a token. */
export function accountOf({
  credentialId,
  config,
}: Pick<Template, 'credentialId' | 'config'>): Account | undefined {
  const token = textOf(config, 'apiToken').trim();
  if (credentialId) return { credentialId };
  return token ? { token } : undefined;
}
