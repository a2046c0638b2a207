import { onlyKnownTo } from '../driver/compatibility';
import {
  changesBetween,
  filtered,
  hasSameEffect,
  idOf,
  isUnset,
  keysOf,
  listOf,
  type Config,
} from '../driver/config';
import type { Key } from '../driver/fields';
import { listsOf } from '../hetzner/account';
import type { Catalogue } from '../hetzner/catalogue';
import { liveDefaults, POOL_DEFAULTS } from './defaults';
import { draftedValues, rebased, withExact, withTyped, writable, type Draft, type DraftBasis } from './draft';
import { isStored, layerOf, nodeLabelsOf, type Member, type World } from './member';
import { mirroredEntries, ownEntries, savedEntries, splitEntries, type Mirror } from './server-labels';
import type { Typed } from './typing';

/** All that a person has done to one config. The draft's `serverLabel` holds only the own entries. */
export interface Edits {
  draft: Draft;
  /** The keys of the node labels that were copied to the servers. */
  copiedLabels: readonly string[];
}

export const NO_EDITS: Edits = { draft: {}, copiedLabels: [] };

export interface Outcome {
  /** The config that Rancher will hold after saving. */
  config: Config;
  /** The keys whose effect differs from Rancher's copy. None is added outside the schema. */
  changes: Config;
  ownServerLabels: readonly string[];
  mirroredLabels: readonly string[];
  /** The config without what the product adds to it. */
  own: Config;
}

function trimmed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(trimmed);
  return typeof value === 'string' ? value.trim() : value;
}

/** A member's config as it would be saved untouched. */
function untouchedConfig({ mode, config }: Member, { engine, driver: { schema } }: World): Config {
  if (mode === 'edit') return config;
  // Rancher trims all that a new template is sent.
  const sent: Config =
    engine === 'rke1' ? Object.fromEntries(keysOf(config).map((key) => [key, trimmed(config[key])])) : config;
  if (mode === 'clone') return sent;

  // The driver's own default type and image no longer exist.
  const ours: Config = { serverType: '', image: '', ...(engine === 'rke2' && POOL_DEFAULTS) };
  const isUnchosen = (key: Key): boolean =>
    isUnset(sent[key]) || hasSameEffect(sent[key], schema[key]?.default);
  return { ...sent, ...onlyKnownTo(schema, filtered(ours, isUnchosen)) };
}

function mirrorOf(member: Member, edits: Edits, world: World): Mirror {
  const stored = listOf(untouchedConfig(member, world), 'serverLabel');
  const isTemplate = world.engine === 'rke1';
  // In a pool that has nodes, following its labels would replace them on every label edit.
  const isMirrored = isTemplate || member.mode === 'create';
  return {
    // The one automatic repair: a blank entry fails every node. In a pool it would replace them all.
    entries: isTemplate ? stored.filter((entry) => entry.trim()) : stored,
    before: isMirrored && member.mode !== 'create' ? nodeLabelsOf(member.stored) : {},
    after: isMirrored ? nodeLabelsOf(member.current) : {},
    copied: edits.copiedLabels,
  };
}

function basisOf(member: Member, world: World): DraftBasis {
  const untouched = layerOf(world).peel(untouchedConfig(member, world));
  const own = ownEntries(mirrorOf(member, NO_EDITS, world));
  const isWhole = own.length === listOf(untouched, 'serverLabel').length;
  return {
    engine: world.engine,
    schema: world.driver.schema,
    start: isWhole ? untouched : { ...untouched, serverLabel: own },
    catalogue: listsOf(world.catalogues, member.current?.account).catalogue,
    hasDefaults: !isStored(member),
  };
}

/** Types and images are the same in every project, so the defaults stay put while another account loads. */
function withLiveDefaults(config: Config, draft: Draft, { catalogues, now }: World): Config {
  const newestFirst = [...catalogues.values()].reverse();
  const catalogue: Catalogue = Object.assign({}, ...newestFirst.map((state) => state.catalogue));
  const isOpen = (key: Key): boolean =>
    !draft[key] && isUnset(config[key]) && !(key === 'image' && idOf(config, 'imageId'));
  return { ...config, ...filtered(liveDefaults(config, catalogue, now), isOpen) };
}

/** What Rancher fills into a new config: the absent keys, and in a template also the empty ones. */
function withDriverDefaults(config: Config, { engine, driver: { schema } }: World): Config {
  const filled = { ...config };
  for (const key of keysOf(schema)) {
    // An empty type or image is reported instead.
    const isLeftEmpty = key === 'serverType' || (key === 'image' && !idOf(config, 'imageId'));
    const isFilled = config[key] === undefined || (engine === 'rke1' && isUnset(config[key]));
    if (isFilled && !isLeftEmpty && !isUnset(schema[key]?.default)) filled[key] = schema[key]?.default;
  }
  return filled;
}

export function outcomeOf(member: Member, edits: Edits, world: World): Outcome {
  const stored = member.config;
  if (member.mode === 'view') {
    return {
      config: stored,
      changes: {},
      ownServerLabels: listOf(stored, 'serverLabel'),
      mirroredLabels: [],
      own: layerOf(world).peel(stored),
    };
  }

  const basis = basisOf(member, world);
  const mirror = mirrorOf(member, edits, world);
  let wanted: Config = { ...basis.start, ...draftedValues(edits.draft, basis) };
  const ownServerLabels = listOf(wanted, 'serverLabel');
  const serverLabel = savedEntries(ownServerLabels, mirror);
  // Read as a list, a stored value loses its type. It stays as it is, unless a repair has replaced it.
  const isRepaired = 'exact' in (edits.draft.serverLabel ?? {});
  const isAsStored = !isRepaired && hasSameEffect(serverLabel, listOf(stored, 'serverLabel'));
  wanted.serverLabel = isAsStored ? stored.serverLabel : serverLabel;
  if (member.mode === 'create') wanted = withLiveDefaults(wanted, edits.draft, world);

  const changes = writable(changesBetween(stored, layerOf(world).wrap(wanted, member)), basis);
  const changed = Object.keys(changes).length ? { ...stored, ...changes } : stored;
  const config = isStored(member) ? changed : withDriverDefaults(changed, world);
  const saved = listOf(config, 'serverLabel');
  const mirroredLabels = mirroredEntries(mirror).filter((entry) => saved.includes(entry));
  return {
    config,
    changes,
    ownServerLabels: basis.schema.serverLabel ? ownServerLabels : [],
    mirroredLabels,
    own: wanted,
  };
}

export function afterTyping(member: Member, edits: Edits, world: World, key: Key, value: Typed): Edits {
  return { ...edits, draft: withTyped(edits.draft, key, value, basisOf(member, world)) };
}

/** Sets config keys as they are to be stored, for a change that comes from no control. */
export function afterPatch(member: Member, edits: Edits, world: World, whole: Config): Edits {
  const patch = layerOf(world).peel(whole);
  const basis = basisOf(member, world);
  if (!patch.serverLabel) return { ...edits, draft: withExact(edits.draft, patch, basis) };

  const { ownServerLabels } = outcomeOf(member, edits, world);
  const { own, copied } = splitEntries(
    listOf(patch, 'serverLabel'),
    ownServerLabels,
    mirrorOf(member, edits, world),
  );
  return { draft: withExact(edits.draft, { ...patch, serverLabel: own }, basis), copiedLabels: copied };
}

/** The edits that were made on `before`, laid over Rancher's newer copy. */
export function afterMove(before: Member, after: Member, edits: Edits, world: World): Edits {
  return { ...edits, draft: rebased(edits.draft, basisOf(before, world), basisOf(after, world)) };
}
