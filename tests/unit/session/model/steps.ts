// What people and Hetzner do to an open form. A step checks its own promise, and tells `seen` what it met.
import { deepStrictEqual, ok } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { controlOf, controlsOf } from '../../support/forms';
import { broughtOrWorse, lookUp } from './faults';
import { faultsNow, inOrder, tidy, writtenKeys } from './invariants';
import { ENTRIES, KEYS, nodeLabels, otherEdits, quantities, RIGHT, TEXTS } from './values';

const LISTS = {
  networks: 'networks',
  firewalls: 'firewalls',
  placementGroup: 'placement_groups',
  volumes: 'volumes',
};

export const resources = fc.subarray(
  ['networks', 'firewalls', 'server_types', 'images', 'placement_groups', '*'],
  {
    maxLength: 2,
  },
);

const oneOf = (items, pick) => items[pick % items.length];

/** The value that a picker offers for the resource that an entry names. */
function asOffered({ hetzner, access }, key, entry) {
  const lists = hetzner.listsSentTo(access);
  if (key === 'additionalKey') {
    const isSame = ({ public_key }) => public_key.split(' ')[1] === entry.split(' ')[1];
    return lists.ssh_keys?.find(isSame)?.public_key ?? entry;
  }
  if (key === 'image') return entry === 'docker-ce' && lists.apps ? '3001' : entry;
  return String(lookUp(lists[LISTS[key]], entry)?.id ?? entry);
}

function meaningOf(page, key, value) {
  if (typeof value === 'boolean') return value;
  return inOrder(
    page,
    key,
    tidy([value].flat()).map((entry) => asOffered(page, key, entry)),
  );
}

function enter(page, member, key, value) {
  member.form.edit(key, value);
  for (const each of key === 'image' ? ['image', 'imageId', 'imageArch'] : [key]) member.touched.add(each);
  const shown = controlOf(member.form, key).value;
  deepStrictEqual(meaningOf(page, key, shown), meaningOf(page, key, value), `${key} takes the edit`);
}

/** Enters what a control showed earlier, as its picker offers that. */
function putBack(page, member, { key, value }, seen) {
  const offer = (entry) => (typeof entry === 'string' ? asOffered(page, key, entry) : entry);
  const picked = Array.isArray(value) ? value.map(offer) : offer(value);
  seen('a name picked again by id', key in LISTS && !isDeepStrictEqual(picked, value));
  enter(page, member, key, picked);
}

function anotherValue({ key, value }, pick) {
  if (typeof value === 'boolean') return !value;
  if (!Array.isArray(value)) return oneOf(TEXTS[key], pick);
  if (pick % 3 === 0) return value.filter((_, index) => index !== pick % value.length);
  if (pick % 5 === 0) return [...value].reverse();
  return [...value, oneOf(ENTRIES[key], pick >> 2)];
}

function errorsOf({ members }) {
  return members.flatMap(({ form }) => form.view.problems.filter(({ severity }) => severity === 'error'));
}

function isUntidy(value) {
  return JSON.stringify(value ?? '').match(/" |[^:] "|\\n"|\[""|,""/) !== null;
}

const STEPS = {
  edit({ page, member, key, pick }) {
    enter(page, member, key, anotherValue(controlOf(member.form, key), pick));
  },

  editFaulty({ page, member, pick }) {
    const faulty = controlsOf(member.form).filter(
      ({ key, problems }) => KEYS.includes(key) && problems.length,
    );
    const control = oneOf(faulty, pick);
    if (control) enter(page, member, control.key, anotherValue(control, pick >> 2));
  },

  /** Their limit is the error that can grow and shrink. */
  addOrDropFirewall({ page, member, pick }) {
    const { value } = controlOf(member.form, 'firewalls');
    enter(page, member, 'firewalls', pick % 2 ? [...value, 'base'] : value.slice(1));
  },

  editAndTakeBack({ page, member, key, pick, seen }) {
    const control = controlOf(member.form, key);
    const wasUntouched = !member.isNew && !member.touched.has(key);
    const before = member.held();
    enter(page, member, key, anotherValue(control, pick));
    putBack(page, member, control, seen);
    if (!wasUntouched) return;
    deepStrictEqual(member.held(), before, 'taken back');
    seen('an untidy value put back', isUntidy(before[key]));
  },

  /** Such as Enter twice in a picker. */
  pickAgain({ page, member, key }) {
    // No editor shows line ends, so an edit that differs only in those counts as taken back.
    const held = () => ({ ...member.held(), userData: tidy(member.held().userData) });
    const before = held();
    for (const control of controlsOf(member.form)) {
      if (control.key === key || member.touched.has(control.key))
        enter(page, member, control.key, control.value);
    }
    deepStrictEqual(held(), before, 'picked again');
  },

  typeRightValue({ page, member, pick, seen }) {
    const hasError = ({ problems }) => problems.some(({ severity }) => severity === 'error');
    const { key } =
      oneOf(
        controlsOf(member.form).filter((each) => each.key in RIGHT && hasError(each)),
        pick,
      ) ?? {};
    if (!key) return;
    seen(
      'a right value that differs by white space',
      isDeepStrictEqual(tidy(member.held()[key]), tidy(RIGHT[key])),
    );
    enter(page, member, key, RIGHT[key]);
    // That one is the fault of the architecture's own control.
    const errors = controlOf(member.form, key).problems.filter(({ code }) => code !== 'image-architecture');
    ok(!hasError({ problems: errors }), `${key} is right now: ${errors.map(({ code }) => code)}`);
  },

  repair({ page, member, pick, seen }) {
    const { problems } = member.form.view;
    const problem = oneOf(
      problems.filter(({ repair }) => repair),
      pick,
    );
    if (!problem) return;
    const [errors, faults] = [errorsOf(page), faultsNow(page, member)];
    member.form.repair(problem.repair);
    for (const key of Object.keys(problem.repair.patch)) member.touched.add(key);
    member.isRepaired = true;

    const countIn = (list) => list.filter(({ code }) => code === problem.code).length;
    const blocking = (list) => list.filter(({ blocks }) => blocks).length;
    deepStrictEqual(broughtOrWorse(faultsNow(page, member), faults), [], `${problem.code} brought an error`);
    ok(errorsOf(page).length <= errors.length && blocking(errorsOf(page)) <= blocking(errors), problem.code);
    // With several pools, the next one that shares no network takes its place.
    if (problem.code !== 'pools-network')
      ok(countIn(member.form.view.problems) < countIn(problems), `${problem.code} stays`);
    seen('a repair', true);
  },

  undo({ page, member, seen }) {
    if (!member.form.undo || member.isNew) return;
    seen('an edit undone', writtenKeys(page, member).length);
    member.form.undo();
    member.touched.clear();
    member.isRepaired = false;
  },

  /** Puts into every control what a fresh form shows, as a picker offers it. A repair has no control. */
  async takeAllBack({ page, member, seen }) {
    if (member.isNew || member.isRepaired) return;
    seen('all taken back by hand', writtenKeys(page, member).length);
    await page.switchTo(page.storedAccess);
    member.change({ labels: member.stored.labels, quantity: member.stored.quantity });
    for (const { key, value } of controlsOf((await page.reopen(member)).members[0].form)) {
      if (member.touched.has(key)) putBack(page, member, { key, value }, seen);
    }
    member.touched.clear();
    deepStrictEqual(writtenKeys(page, member), [], 'taken back by hand');
    // Another pool's growth can overfill a placement group that the two share.
    const hasSiblingGrown = page.members.some(
      ({ around, stored, isNew }) => isNew || around.quantity > stored.quantity,
    );
    const blocking = member.form.view.problems.filter(({ blocks }) => blocks).map(({ code }) => code);
    deepStrictEqual(
      blocking.filter((code) => !(hasSiblingGrown && code === 'pools-placement')),
      [],
    );
  },

  relabel({ page, member, labels }) {
    member.change({ labels });
    if (page.engine === 'rke1') member.touched.add('serverLabel');
  },

  /** Deletes the node labels, and types them under Server Labels. */
  moveLabels({ page, member, pick, seen }) {
    const { mirroredLabels } = member.form.view;
    if (!mirroredLabels.length) return;
    const type = () =>
      enter(page, member, 'serverLabel', [...controlOf(member.form, 'serverLabel').value, ...mirroredLabels]);
    if (pick % 2) type();
    member.change({ labels: {} });
    if (!(pick % 2)) type();
    seen(
      'a stored label moved to the servers',
      mirroredLabels.some((entry) => member.stored.config.serverLabel?.includes(entry)),
    );
  },

  resize: ({ member, quantity }) => member.change({ quantity }),

  moveOn({ member, otherEdit, seen }) {
    if (member.isNew) return;
    seen(
      'a stored copy that moves under an edit',
      Object.keys(otherEdit).some((key) => member.touched.has(key)),
    );
    member.moveOn(otherEdit);
  },

  /** Rancher writes the configs before the cluster, whose own write may then fail. */
  saveHalf({ page, member }) {
    if (member.isNew || page.engine === 'rke1') return;
    member.moveOn(member.form.changes);
    member.touched.clear();
  },

  addPool: ({ page }) => page.members.length < 3 && page.addPool(),

  switchAccount({ page, pick, down, slow }) {
    if (pick % 4 === 0) Object.assign(page.hetzner, { down: new Set(down), slow: new Set(slow) });
    return page.switchTo(oneOf(page.accesses, pick >> 2));
  },

  async recover({ page, pick, seen }) {
    const { isBusy, failures } = page.members[0].form.view.connection;
    seen('a late list after an edit', isBusy && page.members.some(({ touched }) => touched.size));
    seen('a failed list', failures.length);
    page.hetzner.down.clear();
    await page.hetzner.release();
    if (pick % 2) page.retry();
    else page.refresh();
  },
};

const WEIGHTS = {
  edit: 6,
  editFaulty: 2,
  addOrDropFirewall: 2,
  editAndTakeBack: 2,
  repair: 3,
  typeRightValue: 2,
  moveOn: 2,
  recover: 2,
  takeAllBack: 3,
};

const names = Object.keys(STEPS).flatMap((name) => Array(WEIGHTS[name] ?? 1).fill(name));

export const steps = fc.noBias(
  fc.record({
    name: fc.constantFrom(...names),
    position: fc.nat(5),
    key: fc.constantFrom(...KEYS, ...Object.keys(ENTRIES), 'networks', 'image'),
    pick: fc.nat(999),
    labels: nodeLabels,
    quantity: quantities,
    otherEdit: otherEdits,
    down: resources,
    slow: resources,
  }),
);

export function take(step, page, seen) {
  return STEPS[step.name]({ ...step, page, member: oneOf(page.members, step.position), seen });
}
