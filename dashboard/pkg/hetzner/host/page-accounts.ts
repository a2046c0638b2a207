import { Accounts } from '../../../../core/session/accounts';
import { TRANSPORT } from './hetzner';

export interface Hold {
  accounts: Accounts;
  release(): void;
}

let shared: Accounts | undefined;
const holds = new Set<Hold>();

/** The lists of the cluster page on show. They are dropped with their last holder, so the next page asks anew. */
export function holdAccounts(): Hold {
  const accounts = (shared ??= new Accounts(TRANSPORT));
  const hold: Hold = {
    accounts,
    release(): void {
      if (!holds.delete(hold) || holds.size) return;
      accounts.close();
      shared = undefined;
    },
  };
  holds.add(hold);
  return hold;
}
