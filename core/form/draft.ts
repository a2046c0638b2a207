import { imagePatch, onlyKnownTo } from '../driver/compatibility';
import { hasSameEffect, idOf, isDigits, isUnset, listOf, type Config, type Engine } from '../driver/config';
import { hasField, type DriverSchema } from '../driver/schema';
import type { Catalogue } from '../hetzner/catalogue';
import { imageReferenceOf } from '../hetzner/lookup';
import type { NodeLabels } from '../labels/grammar';
import { liveDefaults, POOL_DEFAULTS } from './defaults';
import { cleanValue } from './input';
import { ServerLabels } from './server-labels';

export interface DraftOptions {
  engine: Engine;
  /** Only `create` gets defaults, and only `edit` tolerates faults that were already there. */
  mode: 'create' | 'edit' | 'clone';
  schema: DriverSchema;
  /** The driver's keys as Rancher gave them, without a resource's `metadata` and the like. Never changed. */
  stored: Config;
}

/** What the user has done to a config, kept apart from it so that untouched keys stay exactly as they are. */
export class Draft {
  private readonly options: DraftOptions;
  /** As typed, with stray spaces and blank rows. */
  private typed: Config = {};
  private defaults: Config = {};
  private serverLabels: ServerLabels;
  /** The node labels that the server labels follow. */
  nodeLabels: NodeLabels;

  constructor(options: DraftOptions, nodeLabels: NodeLabels) {
    const { engine, mode, schema, stored } = (this.options = options);
    this.nodeLabels = nodeLabels;
    const entries = listOf(stored, 'serverLabel');
    // The one automatic repair: a blank entry fails every node. In a pool it would replace them all.
    const kept = engine === 'rke1' ? entries.filter((entry) => entry.trim()) : entries;
    this.serverLabels = new ServerLabels(kept, mode === 'create' ? {} : nodeLabels);
    if (mode !== 'create') return;

    // The driver's own default type and image no longer exist.
    this.defaults = { serverType: '', image: '', ...(engine === 'rke2' && POOL_DEFAULTS) };
    const chosen = Object.entries(stored).filter(
      ([key, value]) => !hasSameEffect(value, schema[key]?.default),
    );
    this.typed = Object.fromEntries(chosen.filter(([key]) => key !== 'serverLabel'));
  }

  /** What a control shows: the text as typed, or else the value in `config`. */
  shown(config: Config): Config {
    return { ...config, ...this.typed, serverLabel: this.serverLabels.rows };
  }

  edit(key: string, value: unknown): void {
    if (key === 'serverLabel') this.serverLabels.rows = value as string[];
    else if (key === 'image') this.editImage(String(value));
    else this.typed = { ...this.typed, [key]: value };
  }

  apply({ serverLabel, ...rest }: Config): void {
    this.typed = { ...this.typed, ...rest };
    if (serverLabel) this.serverLabels = new ServerLabels(serverLabel as string[], this.nodeLabels);
  }

  /** Keeps the last defaults while no catalogue is at hand. */
  updateDefaults(catalogue: Catalogue, now: number): void {
    if (this.options.mode !== 'create' || !catalogue.locations || !catalogue.serverTypes) return;
    const { image, ...place } = liveDefaults(this.typed, catalogue, now);
    this.defaults = { ...this.defaults, ...place, ...(catalogue.systemImages && { image }) };
    if (idOf(this.typed, 'imageId')) this.defaults.image = '';
  }

  /** The keys whose effect differs from what is stored. Never a key outside the schema. */
  changes(): Config {
    const { schema, stored } = this.options;
    const cleaned = Object.keys(this.typed).map((key) => [key, cleanValue(this.typed, key)]);
    const serverLabel = this.serverLabels.entries(this.nodeLabels);
    const wanted: Config = { ...this.defaults, ...Object.fromEntries(cleaned), serverLabel };
    const differs = ([key, value]: [string, unknown]): boolean => {
      if (key === 'serverLabel') return !hasSameEffect(value, listOf(stored, key));
      // Text that was typed back to what is stored keeps its stored white space.
      return !hasSameEffect(value, typeof stored[key] === 'string' ? cleanValue(stored, key) : stored[key]);
    };
    return Object.fromEntries(Object.entries(onlyKnownTo(schema, wanted)).filter(differs));
  }

  /** The config that Rancher will hold after saving. */
  config(changes: Config): Config {
    const { engine, mode, schema, stored } = this.options;
    const config = { ...stored, ...changes };
    if (mode === 'edit') return config;

    for (const [key, field] of Object.entries(schema)) {
      // Creating a template also turns "" into the default. An empty type or image is reported instead.
      const isLeftEmpty = key === 'serverType' || (key === 'image' && !idOf(config, 'imageId'));
      const isFilled = config[key] === undefined || (engine === 'rke1' && isUnset(config[key]));
      if (isFilled && !isLeftEmpty && !isUnset(field.default)) config[key] = field.default;
    }
    return config;
  }

  private editImage(typed: string): void {
    const { mode, schema, stored } = this.options;
    const reference = typed.trim();
    const isId = isDigits(reference) && hasField(schema, 'imageId');
    const patch = imagePatch(isId ? { id: typed } : { name: typed });
    if (!isId && !idOf(stored, 'imageId')) delete patch.imageId;
    const isStored = mode !== 'create' && reference === imageReferenceOf(stored).trim();
    const others = { ...this.typed };
    delete others.image;
    delete others.imageId;
    // An empty architecture came with an id that is now being replaced.
    if (!others.imageArch) delete others.imageArch;
    this.typed = { ...others, ...(!isStored && patch) };
  }
}
