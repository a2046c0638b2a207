import { possibleReleases } from '../driver/compatibility';
import { textOf } from '../driver/config';
import { QUIRKS, type Key } from '../driver/fields';
import { decimalOf, integerFlagOf } from '../driver/numbers';
import { isWithin } from '../driver/releases';
import { quotedTitleOf } from '../driver/titles';
import { error, safe, warning, type Finding } from '../model/finding';
import type { Subject } from './subject';

const IDS: readonly Key[] = ['imageId', 'existingKeyId'];

/** What each release that may be installed makes of the text, where it can read it at all. */
function readingsOf({ driver }: Subject, key: Key, text: string): number[] {
  return possibleReleases(driver)
    .map((release) =>
      IDS.includes(key) && isWithin(release, QUIRKS.readsIdsAsDecimal)
        ? Number(decimalOf(text))
        : integerFlagOf(text),
    )
    .filter((reading): reading is number => Number.isSafeInteger(reading));
}

/** For a field that holds a whole number. */
export function checkNumber(subject: Subject, key: Key): Finding[] {
  const { config, engine } = subject;
  const text = textOf(config, key);
  const isPort = key === 'sshPort';
  if (!isPort && /^(0|[1-9]\d{0,14})$/.test(text)) return [];

  const start = `${quotedTitleOf(key, engine)} is ${JSON.stringify(text)}`;
  const about = [config[key]];
  const readings = readingsOf(subject, key, text);
  const meant = decimalOf(text);
  // A pool's nodes are set up without SSH, and no node depends on the exact length of a wait.
  const report = IDS.includes(key) || (isPort && engine === 'rke1') ? error : warning;

  if (meant && Number.isSafeInteger(Number(meant)) && !readings.includes(Number(meant))) {
    const cause = `${start}, and the driver takes a number with a leading zero for an octal one.`;
    const repair = safe({ label: `Use ${meant}`, patch: { [key]: meant } });
    return [
      (readings.length ? report : error)('value-invalid', key, cause, `Use ${meant}.`, { about, repair }),
    ];
  }
  if (!readings.length) {
    return [error('value-invalid', key, `${start}, but must be a whole number.`, 'Correct it.', { about })];
  }
  if (isPort && readings.some((port) => port < 1 || port > 65535)) {
    return [
      report('value-invalid', key, `${start}, but must be a port from 1 to 65535.`, 'Correct it.', { about }),
    ];
  }
  return [];
}
