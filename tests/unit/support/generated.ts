import fc from 'fast-check';
import { schemaOf } from '../../../core/driver/schema';
import { controlsOf } from './forms';

const WORDS = ['7', '2222', 'deploy', 'a=b', 'tier=', 'no equals', 'k8s-net', '4001', 'gone'];
const word = fc.constantFrom(...WORDS);

/** Something that a person does to one of the controls on show. */
export const actions = fc.record({
  control: fc.nat(),
  choice: fc.nat(),
  text: fc.constantFrom(...WORDS, ' 5 ', ''),
});

/** Returns the key of the control. */
export function act(session, { control, choice, text }) {
  const usable = controlsOf(session).filter(({ kind }) => kind !== 'unavailable');
  const { key, kind, value, choices = [] } = usable[control % usable.length];
  const picked = choices[choice % choices.length]?.value ?? text;
  if (kind === 'toggle') session.edit(key, !value);
  else if (Array.isArray(value)) session.edit(key, choice % 4 ? [...value, picked] : value.slice(1));
  else session.edit(key, picked);
  return key;
}

const VALUES = {
  string: fc.oneof(word, fc.constantFrom('', '0', null, ' padded ', '#cloud-config\r\na: 1\r\n')),
  boolean: fc.boolean(),
  'array[string]': fc.oneof(fc.constant(null), fc.array(word, { maxLength: 4 })),
};

/** Any mix of absent, null, empty and odd values, with a key that no driver knows. */
export const configs = fc.record(
  {
    ...Object.fromEntries(Object.entries(schemaOf('5.0.2')).map(([key, { type }]) => [key, VALUES[type]])),
    serverType: fc.constantFrom('cx23', 'cx11', 'cax11'),
    futureField: word,
  },
  { requiredKeys: ['serverType'], noNullPrototype: true },
);
