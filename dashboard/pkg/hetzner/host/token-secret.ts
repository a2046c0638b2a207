import { areOtherProjects } from '../../../../core/hetzner/projects';
import { credentialRoute, proxyRoute } from '../../../../core/hetzner/routes';
import type { TokenSecret } from '../../../../core/recipe/controller';
import { clientFor, testToken } from './hetzner';
import type { HostStore } from './store';

const OTHER_PROJECT =
  "The cloud controller's token is for another Hetzner project than the cloud credential, so it would not find the servers.";

function refusal({ metadata }: TokenSecret, status?: number): string {
  return status === 403
    ? `You may not create Secrets in ${metadata.namespace}, and the cloud controller's token needs one. Ask an administrator for the role Create Clusters, or switch the controller off.`
    : "Rancher did not store the Secret for the cloud controller's token, so nothing was saved. Try again.";
}

/** Stores the Secret that takes the cloud controller's token to a new cluster. */
export class TokenSecrets {
  /** The last one that was sent. Its reply may have been lost. */
  private sent?: TokenSecret['metadata'];

  constructor(private readonly store: HostStore) {}

  /** Resolves to the reasons why the token cannot serve. */
  async test(token: string, credentialId: string): Promise<string[]> {
    try {
      await testToken(token);
    } catch (error) {
      return [`Cloud controller: ${(error as Error).message}`];
    }
    const isForeign = await areOtherProjects(
      clientFor(credentialRoute(credentialId)),
      clientFor(proxyRoute(token)),
    );
    return isForeign ? [OTHER_PROJECT] : [];
  }

  /** Can be repeated. It also removes the Secret of an earlier attempt, if the user may. */
  async replaceWith(secret: TokenSecret | undefined): Promise<string[]> {
    const { sent, store } = this;
    if (sent && sent.name !== secret?.metadata.name) {
      const url = `/v1/secrets/${sent.namespace}/${sent.name}`;
      await store.dispatch('management/request', { url, method: 'delete' }).catch(() => undefined);
    }
    this.sent = secret?.metadata;
    if (!secret) return [];
    try {
      await store.dispatch('management/request', { url: '/v1/secrets', method: 'post', data: secret });
      return [];
    } catch (error) {
      // The name has a random end, so a Secret that has it is an earlier attempt's, with the same content.
      const { _status: status } = error as { _status?: number };
      return status === 409 ? [] : [refusal(secret, status)];
    }
  }
}
