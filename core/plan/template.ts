import { laidOver } from '../common/difference';
import { onlyKnownTo } from '../driver/compatibility';
import { filtered, textOf, type Config } from '../driver/config';
import type { Finding } from '../model/finding';
import { accountOf, type Template } from '../model/template';
import type { World } from '../model/world';
import { CONFIG_RULES } from '../rules';
import { reviseForDriver } from '../rules/other-drivers';
import { findingsBy, needsOf, type Rule } from '../rules/rule';
import type { Subject } from '../rules/subject';
import { distinct } from './blame';
import { editsOf, type Edits, type TemplateDraft } from './draft';
import { afterPatch, editedOf, type Edited } from './editing';
import type { Member, Mode, Setting } from './member';
import { consentOf, outcomeOf, pastOf, tokensOf, type Judged } from './outcome';
import type { TemplatePlan, Write } from './plan';
import { editedSubject, storedSubject } from './subjects';
import { isBetter } from './trial';

export const TEMPLATE_ID = 'template';

/** The page's labels and credential, laid over what is stored. The config has yet to get its edits. */
export function templateAround(stored: Template | undefined, { page, base }: TemplateDraft): Template {
  if (!stored || !page) return (stored ?? page) as Template;
  return {
    ...stored,
    labels: laidOver(base?.labels, page.labels, stored.labels),
    credentialId: laidOver(base?.credentialId, page.credentialId, stored.credentialId),
    dockerInstallUrl: page.dockerInstallUrl,
  };
}

function modeOf(stored: Template | undefined, { page, base }: TemplateDraft): Mode {
  if (stored) return page ? 'edit' : 'view';
  return base ? 'clone' : 'create';
}

export function templateMemberOf(stored: Template | undefined, draft: TemplateDraft): Member {
  const template = templateAround(stored, draft);
  const before = stored ?? draft.base ?? template;
  const settingOf = (each: Template, account: Setting['account']): Setting => ({
    account,
    labels: each.labels,
    hasHiddenToken: each.credentialId !== '' || each.hasWriteOnlyToken,
    dockerInstallUrl: template.dockerInstallUrl,
  });
  const storedSetting = settingOf(before, accountOf(before));
  return {
    id: TEMPLATE_ID,
    engine: template.engine,
    mode: modeOf(stored, draft),
    config: template.config,
    stored: storedSetting,
    current: draft.page ? settingOf(template, draft.account) : storedSetting,
  };
}

/** A token that was typed stays in the draft while a credential is picked, but it is not saved. */
function editsFor({ credentialId }: Template, draft: TemplateDraft): Edits {
  const edits = editsOf(draft, TEMPLATE_ID);
  if (!credentialId || !draft.page) return edits;
  const entries = filtered(edits.entries, (key) => key !== 'apiToken');
  return { ...edits, entries: draft.dropsToken ? { ...entries, apiToken: { exact: '' } } : entries };
}

function writesOf(
  { member, config, changes }: Edited,
  template: Template,
  draft: TemplateDraft,
  world: World,
): Write[] {
  const sendable = (values: Config): Config =>
    filtered(onlyKnownTo(world.driver.schema, values), (key) => key !== 'apiToken' || !template.credentialId);
  if (member.mode === 'view') return [];
  if (member.mode !== 'edit') {
    return [
      {
        kind: 'template',
        action: 'create',
        values: sendable({ ...config, serverLabel: config.serverLabel ?? [] }),
      },
    ];
  }
  // What Rancher shows is padded with defaults, which a PUT would store as new flags. It refuses an empty config.
  const { serverType } = config;
  const update: Write = { kind: 'template', action: 'update', values: sendable({ serverType, ...changes }) };
  const mayHoldToken =
    textOf(member.config, 'apiToken') !== '' || world.driver.schema.apiToken?.type === 'password';
  return draft.dropsToken && template.credentialId && mayHoldToken
    ? [update, { kind: 'token', action: 'update', values: { serverType, apiToken: '' } }]
    : [update];
}

/** `plan` for a config that stands alone. The template form calls it directly, so that its bundle holds no cluster code. */
export function planTemplate(
  stored: Template | undefined,
  draft: TemplateDraft,
  world: World,
  rules: readonly Rule[] = CONFIG_RULES,
): TemplatePlan {
  const member = templateMemberOf(stored, draft);
  const findingsOf = (subject: Subject): Finding[] =>
    distinct(reviseForDriver(subject, findingsBy(rules, subject)));
  const judge = (edits: Edits): Judged => {
    const edited = editedOf(member, edits, world);
    const subject = editedSubject(edited, world);
    return { edited, subject, findings: findingsOf(subject), needs: needsOf(rules, subject) };
  };

  const around = templateAround(stored, draft);
  const judged = judge(editsFor(around, draft));
  const { edited } = judged;
  const tokens = tokensOf([edited]);
  const past = member.mode === 'edit' ? pastOf(member, findingsOf(storedSubject(member, world)), world) : [];
  const outcome = outcomeOf(judged, world, {
    tokens,
    past: draft.page && past,
    helps: ({ patch }) => isBetter(judge(afterPatch(member, edited.edits, world, patch)), judged),
  });
  const template = { ...around, config: edited.config };
  return {
    writes: writesOf(edited, template, draft, world),
    findings: outcome.findings,
    unchecked: outcome.unchecked,
    consent: consentOf([outcome], member.mode === 'edit' ? outcome.findings : []),
    // The next edit starts from the whole draft, with the token that `editsFor` has passed over.
    outcomes: [Object.assign(outcome, { edits: editsOf(draft, TEMPLATE_ID) })],
    tokens,
    template,
  };
}
