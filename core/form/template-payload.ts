import { onlyKnownTo } from '../driver/compatibility';
import type { Config } from '../driver/config';
import type { DraftOptions } from './draft';
import type { FormSession } from './session';

/** The `hetznerConfig` of a node template's POST or PUT. */
export function templatePayload(
  { changes, config, driver }: FormSession,
  mode: DraftOptions['mode'],
  { usesCredential = false } = {},
): Config {
  // What Rancher shows is padded with defaults, which a PUT would store as new flags. It refuses an empty config.
  const payload: Config =
    mode === 'edit'
      ? { serverType: config.serverType, ...changes }
      : { ...config, serverLabel: config.serverLabel ?? [] };
  if (usesCredential) delete payload.apiToken;
  return onlyKnownTo(driver.schema, payload);
}
