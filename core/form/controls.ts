import type { Subject } from '../checks/problem';
import { ALIAS_REQUIREMENT } from '../checks/user-data-source';
import { explainMissingField } from '../driver/compatibility';
import { hasSameEffect, isOn, isUnset, listOf, textOf, type Config } from '../driver/config';
import { fieldOf } from '../driver/fields';
import { flagName } from '../driver/flags';
import { imageReferenceOf } from '../hetzner/lookup';
import type { CatalogueState } from '../hetzner/store';
import type { ChoiceSource } from './choices';
import { POOL_DEFAULTS } from './defaults';
import { LAYOUT, type ControlSpec } from './layout';
import type { Choice, Control, ControlState, Section, ShownProblem } from './view';

export interface ControlInputs {
  subject: Subject;
  /** The config as the form opened it. */
  opened: Config;
  /** The config with text as typed. */
  shown: Config;
  loading: CatalogueState['loading'];
  problems: ShownProblem[];
  whyUnavailable?: (key: string) => string | undefined;
}

/** A value that no list holds is shown as it is, and marked. */
function describeValue(source: ChoiceSource, value: string, { subject, loading }: ControlInputs): Choice {
  const isLoading = source.lists.some((list) => loading.includes(list));
  const isChecked = source.lists.every((list) => subject.catalogue[list]);
  const mark = isLoading ? 'loading…' : isChecked ? 'not found' : 'not checked';
  return source.resolve(subject, value) ?? { value, label: `${value} (${mark})` };
}

function choiceState(
  spec: ControlSpec,
  source: ChoiceSource,
  value: string | string[],
  inputs: ControlInputs,
): ControlState {
  const offered = source.offered(inputs.subject);
  const loading = source.lists.some((list) => inputs.loading.includes(list));
  if (Array.isArray(value)) {
    const meant = value.map((entry) => describeValue(source, entry, inputs));
    const chosen = meant.map((choice, index) => ({ ...choice, value: value[index] ?? '' }));
    const choices = offered.filter((choice) => !meant.some((other) => other.value === choice.value));
    return { kind: 'multi', value, chosen, choices, loading };
  }

  const choices = [...(spec.none ? [{ value: '', label: spec.none }] : []), ...offered];
  if (value && !choices.some((choice) => choice.value === value)) {
    // A stored name takes the place of its id in the list, so picking it again changes nothing.
    const meant = describeValue(source, value, inputs);
    const twin = choices.findIndex((choice) => choice.value === meant.value);
    choices.splice(Math.max(twin, 0), twin < 0 ? 0 : 1, { ...meant, value });
  }
  return { kind: 'select', value, choices, loading };
}

function whyUnavailable(key: string, inputs: ControlInputs): string | undefined {
  const { driver, engine, userDataAlias } = inputs.subject;
  const needsAlias = key === 'userData' && engine === 'rke2' && userDataAlias === false;
  if (!driver.schema[key]) return explainMissingField(driver, key);
  if (!isUnset(inputs.opened[key])) return undefined;
  return inputs.whyUnavailable?.(key) ?? (needsAlias ? ALIAS_REQUIREMENT : undefined);
}

function stateOf(spec: ControlSpec, inputs: ControlInputs): ControlState {
  const { key, choices: source } = spec;
  const { subject, shown, loading } = inputs;
  const reason = whyUnavailable(key, inputs);
  if (reason) return { kind: 'unavailable', reason };

  const type = subject.driver.schema[key]?.type ?? '';
  if (type === 'boolean') return { kind: 'toggle', value: isOn(shown, key) };

  const read = (config: Config): string | string[] => {
    if (type.startsWith('array')) return listOf(config, key);
    return key === 'image' ? imageReferenceOf(config) : textOf(config, key);
  };
  const [list] = source?.lists ?? [];
  if (source && (!list || subject.catalogue[list] || loading.includes(list))) {
    return choiceState(spec, source, read(subject.config), inputs);
  }
  const value = read(shown);
  const placeholder = spec.placeholder ?? (source ? (spec.required ? 'Name' : 'Name or id') : '');
  return Array.isArray(value)
    ? { kind: 'rows', value, placeholder }
    : { kind: spec.code ? 'code' : 'text', value, placeholder };
}

function isSet(key: string, config: Config, { driver, engine }: Subject): boolean {
  const usual = (engine === 'rke2' && POOL_DEFAULTS[key]) || driver.schema[key]?.default;
  return !isUnset(config[key]) && !hasSameEffect(config[key], usual);
}

/** The fields of a newer or forked driver. */
function extraSpecs({ driver }: Subject): ControlSpec[] {
  return Object.keys(driver.schema)
    .filter((key) => !fieldOf(key))
    .map((key) => ({
      key,
      label: key.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/^./, (first) => first.toUpperCase()),
      help: `Passed as ${flagName(key)}.`,
      // A one-line input would lose the line breaks.
      code: /userdata/i.test(key),
    }));
}

function controlOf(spec: ControlSpec, inputs: ControlInputs): Control {
  const { key, label, help = '', required = false, wide = false, covers = [] } = spec;
  const problems = inputs.problems.filter(({ field }) => field === key || covers.includes(field));
  return { key, label, help, required, wide, problems, ...stateOf(spec, inputs) };
}

export function buildSections(inputs: ControlInputs): Section[] {
  const { subject, opened } = inputs;
  return LAYOUT.map(({ controls: specs, ...section }) => {
    const controls = [...specs, ...(section.id === 'advanced' ? extraSpecs(subject) : [])]
      .filter(({ key, legacy }) => !legacy || isSet(key, opened, subject))
      .map((spec) => controlOf(spec, inputs));
    const isInUse = controls.some(
      ({ key, problems }) => problems.length > 0 || isSet(key, subject.config, subject),
    );
    return { ...section, controls, isInUse };
  });
}
