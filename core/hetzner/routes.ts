import { hasOnlyTokenCharacters } from '../common/tokens';

export const HETZNER_HOST = 'api.hetzner.cloud';

export const CREDENTIAL_HEADER = 'X-API-CattleAuth-Header';
const PROXY_ENDPOINT = `/meta/proxy/${HETZNER_HOST}/v1`;

/** One way to reach Hetzner's API. */
export interface Route {
  endpoint: string;
  headers: Record<string, string>;
  via: 'direct' | 'proxy' | 'credential';
  /** False for a token that no header can hold. */
  isSendable: boolean;
}

export function directRoute(token: string, endpoint = `https://${HETZNER_HOST}/v1`): Route {
  return {
    endpoint,
    headers: { Authorization: `Bearer ${token}` },
    via: 'direct',
    isSendable: hasOnlyTokenCharacters(token),
  };
}

export function proxyRoute(token: string): Route {
  return {
    endpoint: PROXY_ENDPOINT,
    headers: { 'X-API-Auth-Header': `Bearer ${token}` },
    via: 'proxy',
    isSendable: hasOnlyTokenCharacters(token),
  };
}

/** Rancher adds the token itself, so it never comes to the browser. A page sends it through `CredentialAccess`. */
export function credentialRoute(credentialId: string): Route {
  return {
    endpoint: PROXY_ENDPOINT,
    headers: { [CREDENTIAL_HEADER]: `Bearer credID=${credentialId} passwordField=apiToken` },
    via: 'credential',
    isSendable: true,
  };
}
