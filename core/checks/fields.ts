import { explainMissingField } from '../driver/compatibility';
import { isDigits, itemsOf, listOf, setKeysOf, textOf } from '../driver/config';
import { fieldOf } from '../driver/fields';
import { flagName } from '../driver/flags';
import { RECOMMENDED_RELEASE } from '../driver/releases';
import { hasField } from '../driver/schema';
import { LABEL_FIELDS } from './labels';
import { error, type Problem, type Problems, type Subject } from './problem';
import { removal } from './repairs';

function unknownFlag({ driver, engine }: Subject, key: string): Problem {
  const wayOut = engine === 'rke1' ? 'clone the template, or remove the key with kubectl' : 'remove the key';
  return error(
    'flag-unknown',
    key,
    `${key} yields ${flagName(key)}, which the driver does not define. ${explainMissingField(driver, key)} To drop it, ${wayOut}.`,
  );
}

function misnamedFlag({ driver }: Subject, key: string): Problem {
  const cause = `Rancher turns ${key} into ${flagName(key)}, which the driver does not define, so every node fails.`;
  if (key === 'onError')
    return error('driver-unusable', key, `${cause} Install driver ${RECOMMENDED_RELEASE}.`);

  const successor = key.replace(/\d$/, 'Ipv$&');
  return hasField(driver.schema, successor)
    ? error('flag-misnamed', key, `${cause} Use ${successor} instead.`, {
        label: `Use ${successor}`,
        patch: { [key]: false, [successor]: true },
      })
    : error('flag-misnamed', key, `${cause} Switch it off, or install driver ${RECOMMENDED_RELEASE}.`, {
        label: 'Switch it off',
        patch: { [key]: false },
      });
}

/** Rancher prints a large number in exponent form, and a pool's definition takes no number at all. */
function needsQuotes({ config, engine }: Subject, key: string): boolean {
  return itemsOf(config[key]).some((item) => typeof item === 'number' && (engine === 'rke2' || item >= 1e6));
}

/** What the value has to be, if it is not that. */
function unmetExpectation({ config, driver }: Subject, key: string): string | undefined {
  const [value, text] = [config[key], textOf(config, key)];
  const type = driver.schema[key]?.type ?? '';
  if (type === 'boolean') return value === true ? undefined : 'true or false';
  if (type.startsWith('array')) {
    const isList = Array.isArray(value) && value.every((item) => ['string', 'number'].includes(typeof item));
    return isList ? undefined : 'a list of text';
  }
  if (!text) return 'text';
  if (fieldOf(key)?.type === 'integer' && !(isDigits(text) && Number.isSafeInteger(Number(text)))) {
    return 'a whole number';
  }
  if (key === 'sshPort' && (Number(text) < 1 || Number(text) > 65535)) return 'a port from 1 to 65535';
  return key === 'imageArch' && !['x86', 'arm'].includes(text) ? 'x86, arm or empty' : undefined;
}

function valueProblem(subject: Subject, key: string): Problem | undefined {
  const { config } = subject;
  const expectation = unmetExpectation(subject, key);
  if (expectation) {
    const shown = key === 'apiToken' || !textOf(config, key) ? '' : ` is "${textOf(config, key)}", but`;
    return error('value-invalid', key, `${key}${shown} must be ${expectation}.`);
  }
  if (needsQuotes(subject, key)) {
    const patch = { [key]: (Array.isArray(config[key]) ? listOf : textOf)(config, key) };
    const message = `${key} holds a number, which Rancher cannot pass on. Put it in quotes.`;
    return error('value-invalid', key, message, { label: 'Store it as text', patch });
  }
  if (LABEL_FIELDS.includes(key) || !listOf(config, key).includes('')) return undefined;
  const message = `${key} has an empty entry, which the driver cannot use. Remove it.`;
  return error('entry-blank', key, message, removal(config, key, ''));
}

function fieldProblem(subject: Subject, key: string): Problem | undefined {
  if (!hasField(subject.driver.schema, key)) return unknownFlag(subject, key);
  return (fieldOf(key)?.misnamedFlag ? misnamedFlag : valueProblem)(subject, key);
}

/** Every stored value becomes a flag, which the driver has to know and be able to parse. */
export function checkFields(subject: Subject): Problems {
  return setKeysOf(subject.config)
    .map((key) => fieldProblem(subject, key))
    .filter((problem) => problem !== undefined);
}
