import { textOf } from '../driver/config';
import { keyOf, listsOf, type Account } from '../hetzner/account';
import { rejectionOf } from '../hetzner/store';
import { accountOf, type Template } from '../model/template';
import type { World } from '../model/world';
import { editsOf, withEdits, type TemplateDraft } from './draft';
import { afterMove, afterTyping } from './editing';
import { TEMPLATE_ID, templateAround, templateMemberOf } from './template';

// What a person can do about a template's account, and what a newer copy does to the draft.

type Stored = Template | undefined;

/** As it stands in its control. */
export function typedTokenOf(stored: Stored, draft: TemplateDraft): string {
  const entry = editsOf(draft, TEMPLATE_ID).entries.apiToken;
  if (!entry) return textOf(templateAround(stored, draft).config, 'apiToken');
  return String('typed' in entry ? entry.typed : entry.exact);
}

export function enteredAccountOf(stored: Stored, draft: TemplateDraft): Account | undefined {
  const { credentialId } = templateAround(stored, draft);
  return accountOf({ credentialId, config: { apiToken: typedTokenOf(stored, draft) } });
}

export function withPage(draft: TemplateDraft, change: Partial<Template>): TemplateDraft {
  return { ...draft, page: draft.page && { ...draft.page, ...change } };
}

export function connected(stored: Stored, draft: TemplateDraft): TemplateDraft {
  return { ...draft, account: enteredAccountOf(stored, draft) };
}

/** The lists on show stay, unless they are another token's refusal or this token's are at hand. */
export function withToken(stored: Stored, draft: TemplateDraft, world: World, token: string): TemplateDraft {
  const edits = afterTyping(
    templateMemberOf(stored, draft),
    editsOf(draft, TEMPLATE_ID),
    world,
    'apiToken',
    token,
  );
  const typed = withEdits(draft, TEMPLATE_ID, edits);
  const entered = enteredAccountOf(stored, typed);
  const isAtHand = entered ? world.catalogues.has(keyOf(entered)) : stored?.hasWriteOnlyToken;
  if (isAtHand) return { ...typed, account: entered };
  return rejectionOf(listsOf(world.catalogues, draft.account)) ? { ...typed, account: undefined } : typed;
}

/** An empty id goes back to the token. */
export function withCredential(stored: Stored, draft: TemplateDraft, credentialId: string): TemplateDraft {
  const dropsToken = credentialId !== '' && credentialId !== stored?.credentialId;
  return connected(stored, { ...withPage(draft, { credentialId }), dropsToken });
}

/** Lays the draft over a newer copy of the template, which the controls then start from. */
export function overNewerTemplate(
  stored: Template,
  draft: TemplateDraft,
  world: World,
  newer: Template,
): TemplateDraft {
  const isConnectedAsStored = keyOf(draft.account) === keyOf(accountOf(stored));
  const account = isConnectedAsStored ? accountOf(newer) : draft.account;
  const moved = { ...draft, page: templateAround(newer, draft), base: newer, account };
  const [before, after] = [templateMemberOf(stored, draft), templateMemberOf(newer, moved)];
  return withEdits(moved, TEMPLATE_ID, afterMove(before, after, editsOf(draft, TEMPLATE_ID), world));
}
