import { addressingOf } from '../driver/addressing';
import { listOf } from '../driver/config';
import { findOrCreate, type Creatable, type Wanted } from '../hetzner/creation';
import { credentialRoute } from '../hetzner/routes';
import { lackOf } from '../plan/preparation';
import type { Preparing } from '../view/preparation-view';
import type { ClusterSession } from './cluster-session';

/** The button that creates the network and the firewall which a new cluster lacks, and attaches them to every pool. */
export class PreparationButton implements Preparing {
  administrators = '';
  failure?: string;
  /** Resolves once the button has done its work. Never rejects. */
  running?: Promise<void>;

  constructor(
    private readonly session: ClusterSession,
    private readonly onChange: () => void,
  ) {}

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  typeAdministrators(text: string): void {
    this.administrators = text;
    this.onChange();
  }

  press(): void {
    const { network, firewall, fault } = lackOf(this.session.plan, this.administrators) ?? {};
    if (this.running || fault) return;
    this.failure = undefined;
    this.running = this.provide('network', network)
      .then(() => this.provide('firewall', firewall))
      .catch((error: Error) => void (this.failure = error.message))
      .finally(() => {
        this.running = undefined;
        this.onChange();
      });
    this.onChange();
  }

  private async provide(kind: Creatable, wanted: Wanted | undefined): Promise<void> {
    const { session } = this;
    const key = `${kind}s` as const;
    const first = session.plan.outcomes[0]?.member;
    const [store, account] = [first && session.storeOf(first.id), first?.current.account];
    if (!wanted || !store || !account || !('credentialId' in account)) return;

    const { transport } = session.surroundings.accounts;
    const id = await findOrCreate(kind, wanted, credentialRoute(account.credentialId), transport);
    // A list that was already on its way would lack it.
    await store.arrival([key]);
    await store.refresh([key]);
    for (const { member, config } of session.plan.outcomes) {
      const takesIt = kind === 'network' || addressingOf(config).hasPublicAddress;
      if (!takesIt || session.storeOf(member.id) !== store) continue;
      session.repair(member.id, { patch: { [key]: [...new Set([...listOf(config, key), id])] } });
    }
  }
}
