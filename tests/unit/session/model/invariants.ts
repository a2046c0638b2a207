// What holds after every step. Nothing here asks the product what is right.
import { deepStrictEqual, ok } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { argumentsOf } from '../../../../sandbox/driver';
import { controlOf, controlsOf } from '../../support/forms';
import { broughtOrWorse, faultsOf, MODELLED_CODES } from './faults';
import { TOKENS } from './pages';

/** A value without the white space, and the marks for it, that a control keeps while someone types. */
export function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy).filter(Boolean);
  return String(value ?? '')
    .replace(/\r\n|↵/g, '\n')
    .replace(/ *= */, '=')
    .trim();
}

/** Only a template's networks have an order: the first gives the private address. */
export function inOrder({ engine }, key, entries) {
  return engine === 'rke1' && key === 'networks' ? entries : [...entries].sort();
}

function heldValue(held, key) {
  return key === 'image' && Number(held.imageId) ? held.imageId : held[key];
}

function checkServerLabels({ form, around }, rows, held) {
  const { mirroredLabels, problems } = form.view;
  const isWarned = problems.some(({ code }) => code === 'label-replaced');
  const isReplaced = (row) => isWarned && row.split('=')[0] in around.labels;
  const [shown, saved] = [tidy([...rows, ...mirroredLabels]), tidy(held.serverLabel ?? [])];
  deepStrictEqual(
    shown.filter((row) => !saved.includes(row) && !isReplaced(row)),
    [],
    'shown, not saved',
  );
  deepStrictEqual(
    saved.filter((entry) => !shown.includes(entry)),
    [],
    'saved, not shown',
  );
}

function checkControl(page, member, { key, kind, value, placeholder, choices, chosen }, held) {
  const saved = heldValue(held, key);
  if (key === 'serverLabel') return checkServerLabels(member, value, held);
  if (kind === 'toggle') return deepStrictEqual(value, saved === true, key);
  if (kind === 'select' && value)
    ok(
      choices.some((choice) => choice.value === value),
      `${key} is on show`,
    );
  if (kind === 'multi')
    deepStrictEqual(
      chosen.map((choice) => choice.value),
      value,
      `${key} is on show`,
    );
  if (Array.isArray(value)) {
    return deepStrictEqual(inOrder(page, key, tidy(value)), inOrder(page, key, tidy(saved ?? [])), key);
  }
  const takesPlaceholder = member.isNew && !tidy(value) && saved;
  deepStrictEqual(tidy(takesPlaceholder ? placeholder : value), tidy(saved), key);
  // What looks clean is clean.
  if (value && value === tidy(value)) deepStrictEqual(value, saved, key);
}

function checkFlags({ engine }, { form }, held) {
  const comparable = (words) =>
    words
      .filter((word) => !word.includes('api-token'))
      .map((word) => (engine === 'rke1' ? word.replace(/=\s*/, '=').trimEnd() : word))
      .sort();
  const shown = form.view.flags.lines
    .filter(({ change }) => change !== 'removed')
    .map(({ text }) => text.replace(/^([\w-]+) /, '$1=').replaceAll("'", ''));
  deepStrictEqual(comparable(shown), comparable(argumentsOf(held, engine)));
}

/** Rancher would fill in a type that no longer exists, so Save is off, or waits for the default. */
function lacksType({ session }, { form, isNew }) {
  if (!isNew || tidy(controlOf(form, 'serverType').value)) return false;
  ok(session.summary.blockers.length || form.view.connection.isBusy, 'saved without a type');
  return true;
}

function shownIsSaved(page, member) {
  if (lacksType(page, member)) return;
  const held = member.padded?.(member.held()) ?? member.held();
  for (const control of controlsOf(member.form)) checkControl(page, member, control, held);
  checkFlags(page, member, held);
  if (page.engine === 'rke1' && TOKENS.includes(page.access)) deepStrictEqual(held.apiToken, page.access);
}

/** Leaves out what saving any template does: blank server labels go, and Rancher trims the type that is sent. */
export function writtenKeys({ engine }, { held, stored }) {
  const [before, after] = [stored.config, held()];
  const isUnavoidable = (key) =>
    (key === 'serverType' && after[key] === before[key].trim()) ||
    (key === 'serverLabel' &&
      before[key]?.includes('') &&
      isDeepStrictEqual(
        after[key],
        before[key].filter(Boolean).map((entry) => entry.trim()),
      ));
  return Object.keys({ ...before, ...after })
    .filter((key) => !isDeepStrictEqual(before[key], after[key]))
    .filter((key) => engine === 'rke2' || !isUnavoidable(key));
}

function onlyEditsAreWritten(page, member) {
  if (member.isNew) return;
  const written = writtenKeys(page, member);
  deepStrictEqual(
    written.filter((key) => !member.touched.has(key)),
    [],
    'written, though not edited',
  );
  if (page.engine === 'rke1') return;
  const announced = member.form.view.replacement?.changes.map(({ key }) => key) ?? [];
  deepStrictEqual(announced.sort(), written.sort(), 'the notice of replacement');
}

/** An edit is judged before Rancher trims it, so white space that kubectl left in a template still counts. */
export function faultsNow({ hetzner, access }, { form, held, stored, around, isNew }) {
  const config = isNew ? held() : { ...stored.config, ...form.changes };
  return faultsOf({ config, ...around }, hetzner.listsSentTo(access));
}

/** The present project's list stands in for one that is unknown, but cannot tell what the stored project lacks. */
function storedFaults({ hetzner, access, storedAccess }, { stored, isNew }) {
  if (isNew) return new Map();
  const own = hetzner.listsSentTo(storedAccess);
  const guessed = faultsOf(stored, { ...hetzner.listsSentTo(access), ...own });
  return new Map([...[...guessed].filter(([fault]) => !fault.includes('-gone ')), ...faultsOf(stored, own)]);
}

/** Of a lost group beside automatic spreading only the conflict is told, and of cloud-init first its header. */
function isToldLater(fault, { placementGroup, autoSpread, userData }) {
  if (fault.startsWith('placement-gone')) return Boolean(placementGroup && autoSpread);
  return fault.startsWith('user-data-yaml') && !userData.startsWith('#cloud-config');
}

function onlyNewErrorsBlock(page, member, seen) {
  if (lacksType(page, member)) return;
  const now = new Map([...faultsNow(page, member)].filter(([fault]) => !isToldLater(fault, member.held())));
  const before = storedFaults(page, member);
  const brought = broughtOrWorse(now, before);
  const placesOf = (faults) => faults.map((fault) => fault.split(' ', 2).join(' ')).sort();
  const errors = member.form.view.problems.filter(({ severity }) => severity === 'error');
  const told = (problems) =>
    placesOf(
      problems
        .filter(({ code }) => MODELLED_CODES.includes(code))
        .map(({ code, field }) => `${code} ${field}`),
    );

  deepStrictEqual(told(errors), placesOf([...now.keys()]), 'the errors');
  deepStrictEqual(told(errors.filter(({ blocks }) => blocks)), placesOf(brought), 'those that block');
  if (brought.length) ok(page.session.summary.blockers.length, 'Save is off');
  if (member.isNew)
    return ok(
      errors.every(({ blocks }) => blocks),
      'a new config has no old errors',
    );

  seen('an old error beside a new one', brought.length && brought.length < now.size);
  seen(
    'an error made worse',
    brought.some((fault) => before.has(fault)),
  );
  seen(
    'an error made smaller',
    [...now].some(([fault, size]) => before.get(fault) > size),
  );
  seen('a reference into another project', page.access !== page.storedAccess && /-gone/.test(brought.join()));
}

function noMessageHoldsToken(page, member, seen) {
  // A control's own value and a repair's patch are data, which nobody is told.
  const withoutData = (key, value) => (key === 'value' || key === 'patch' ? undefined : value);
  const told = JSON.stringify([member.form.view, page.session.summary], withoutData);
  ok(!TOKENS.some((token) => told.includes(token.slice(0, 24))), 'a token is shown');
  seen(
    'a masked token',
    member.form.view.problems.some(({ message }) => message.includes('********')),
  );
}

export function checkInvariants(page, seen) {
  const { summary } = page.session;
  for (const member of page.members) {
    // Each reading of a view builds it anew.
    const { view, changes } = member.form;
    for (const invariant of [shownIsSaved, onlyEditsAreWritten, onlyNewErrorsBlock, noMessageHoldsToken]) {
      invariant({ ...page, session: { summary } }, { ...member, form: { view, changes } }, seen);
    }
  }
}
