import fc from 'fast-check';
import { schemaOf, type Config, type Engine } from '../../../sandbox/driver';
import { TOKEN } from '../../../sandbox/hetzner';
import { FACTOR, SEED } from '../../unit/support/properties';
import { LEFT_OVER, TOPICS } from './changes';
import { expanded } from './world';

/** A sound template or pool with a change, to be tried on the real driver. */
export interface Trial {
  engine: Engine;
  change: object;
}

export interface Result {
  trial: Trial;
  /** `created`, `hangs`, `refused` with Hetzner's code if it has one, or `other` with what differs. */
  outcome: string;
  log?: string;
}

const SOUND = { serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };
const ENGINES: Engine[] = ['rke1', 'rke2'];
const MIXES = 120;

export function titleOf({ engine, change }: Trial): string {
  return `${engine === 'rke1' ? 'template' : 'pool'} ${JSON.stringify(change)}`;
}

/** What Rancher holds for a trial under one release: its defaults, a sound config, and the change. */
export function storedConfig({ engine, change }: Trial, release: string): Config {
  const schema = schemaOf(release);
  const defaults = Object.entries(schema).flatMap(([key, field]) =>
    'default' in field ? [[key, field.default]] : [],
  );
  const own = engine === 'rke1' ? { apiToken: TOKEN } : schema.userDataFromFile && { userDataFromFile: true };
  return { ...Object.fromEntries(defaults), ...SOUND, ...own, ...expanded(change) };
}

/** Rancher stores no key that the release lacks. Where no pool or no node works at all, the sound one shows that. */
export function isTriedOn(release: string, { engine, change }: Trial): boolean {
  const schema = schemaOf(release);
  const keys = Object.keys(change);
  if (keys.length === 0 || LEFT_OVER.includes(change as never)) return true;
  if (schema.onError && !keys.includes('onError')) return false;
  const runsPools = 'userDataFromFile' in schema || 'clusterId' in schema;
  return keys.every((key) => key in schema) && (engine === 'rke1' || runsPools);
}

/** Usual changes on a few topics, of which every second mix has an odd one too. */
function mixes(): Trial[] {
  const changeFrom = (kind: 'usual' | 'odd') =>
    fc.oneof(
      ...Object.values(TOPICS)
        .filter((topic) => topic[kind].length)
        .map((topic) => fc.constantFrom(...topic[kind])),
    );
  const mix = fc.record({
    engine: fc.constantFrom(...ENGINES),
    change: fc
      .tuple(
        fc.array(changeFrom('usual'), { minLength: 2, maxLength: 5 }),
        fc.array(changeFrom('odd'), { maxLength: 1 }),
      )
      .map((changes) => Object.assign({}, ...changes.flat())),
  });
  // No driver has zsys's keys beside upstream's.
  const possible = mix.filter((trial) => ['bluquist', 'zsys'].some((driver) => isTriedOn(driver, trial)));
  return fc.sample(possible, { seed: SEED, numRuns: MIXES * FACTOR, unbiased: true });
}

/** Each change alone, in a template and in a pool, and then mixes from the seed. */
export function allTrials(): Trial[] {
  const changes = [{}, ...Object.values(TOPICS).flatMap(({ usual, odd }) => [...usual, ...odd])];
  const trials: Trial[] = [
    ...changes.flatMap((change) => ENGINES.map((engine) => ({ engine, change }))),
    ...LEFT_OVER.map((change) => ({ engine: 'rke1' as const, change })),
    ...mixes(),
  ];
  return [...new Map(trials.map((trial) => [titleOf(trial), trial])).values()];
}
