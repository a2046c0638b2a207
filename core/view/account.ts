import { keyOf } from '../hetzner/account';
import { rejectionOf } from '../hetzner/store';
import type { Template } from '../model/template';
import type { TemplateDraft } from '../plan/draft';
import type { TemplatePlan } from '../plan/plan';
import { typedTokenOf } from '../plan/template-draft';

/** How a template gets at its Hetzner project. */
export interface AccountView {
  /** As typed. */
  token: string;
  credentialId: string;
  /** Rancher holds a token that it never returns, and keeps it unless another is entered. */
  hasWriteOnlyToken: boolean;
  /** Hetzner has accepted exactly the token that is entered. */
  isTokenAccepted: boolean;
}

export function accountViewOf(
  stored: Template | undefined,
  draft: TemplateDraft,
  plan: TemplatePlan,
): AccountView {
  const token = typedTokenOf(stored, draft);
  const [{ lists }] = plan.outcomes;
  const isAnswered = Object.keys(lists.catalogue).length > 0 && !rejectionOf(lists);
  return {
    token,
    credentialId: plan.template.credentialId,
    hasWriteOnlyToken: stored?.hasWriteOnlyToken ?? false,
    isTokenAccepted: isAnswered && keyOf(draft.account) === keyOf({ token: token.trim() }),
  };
}
