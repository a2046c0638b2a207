import { defineComponent, onUnmounted } from 'vue';
import { holdAccounts } from './page-accounts';
import { useHostStore, type HostStore } from './store';

/** The Dashboard picks a provider's credential itself if there is just one. */
async function onlyCredentialId(store: HostStore): Promise<string | undefined> {
  const all = await store.dispatch('rancher/findAll', { type: 'cloudcredential' }).catch(() => []);
  const [only, ...others] = all.filter(({ provider }) => provider === 'hetzner');
  return others.length ? undefined : only?.id;
}

/** Asks for the lists that the pool form is sure to ask for, while the Dashboard still draws the page around it. */
export const EarlyLists = defineComponent({
  props: { credentialId: { type: String, default: undefined }, isNew: Boolean },
  setup(props) {
    const { accounts, release } = holdAccounts();
    let isGone = false;
    onUnmounted(() => {
      isGone = true;
      release();
    });
    const open = (credentialId?: string): void =>
      accounts.open(credentialId && !isGone ? { credentialId } : undefined);
    if (props.isNew) void onlyCredentialId(useHostStore()).then(open);
    else open(props.credentialId);
    return (): null => null;
  },
});
