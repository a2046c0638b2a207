import { isOn, textOf } from '../driver/config';
import { RECOMMENDED_RELEASE } from '../driver/releases';
import { hasField } from '../driver/schema';
import { quotedTitleOf } from '../driver/titles';
import { error, removal, safe, warning, type Findings } from './finding';
import type { Subject } from './subject';

export const CANNOT_JOIN = "servers never get Rancher's install script and cannot join the cluster";
export const USE_A_NEW_POOL = 'Add a new pool, then remove this one.';

/** False where `userData` holds a path rather than the text itself. */
export function isUserDataInline({ config, engine }: Subject): boolean {
  return engine === 'rke2' || !isOn(config, 'userDataFromFile');
}

/** Rancher writes its install script to a file, and passes the file's path as `userData`. */
function* checkPool({ config, driver, engine, whyNoInlineUserData, droppedKeys }: Subject): Findings {
  const key = 'userDataFromFile';
  if (!hasField(driver.schema, key)) {
    const cause = `The driver cannot read user data from a file, so ${CANNOT_JOIN}.`;
    if (driver.releases.length)
      yield error('pool-cannot-join', key, cause, `Install driver ${RECOMMENDED_RELEASE}.`);
  } else if (!isOn(config, key) && droppedKeys?.includes(key)) {
    const cause = `This pool was created under a driver that cannot read user data from a file, so ${CANNOT_JOIN}.`;
    yield error('pool-cannot-join', key, cause, USE_A_NEW_POOL);
  } else if (!isOn(config, key)) {
    const cause = `${quotedTitleOf(key, engine)} is off, so ${CANNOT_JOIN}.`;
    const repair = safe({ label: 'Switch it on', patch: { [key]: true } });
    yield error('pool-cannot-join', key, cause, 'Switch it on.', { repair });
  }
  if (textOf(config, 'userData') && whyNoInlineUserData) {
    yield error('user-data-alias', 'userData', whyNoInlineUserData, 'Set that up, or remove the text.');
  }
}

function* checkTemplate({ config, engine }: Subject, file: string): Findings {
  const text = textOf(config, 'userData');
  const fromFile = isOn(config, 'userDataFromFile');
  if (fromFile && /^#|\n/.test(text)) {
    const cause = `${quotedTitleOf('userDataFromFile', engine)} makes the driver open the cloud-init text as a file.`;
    const repair = safe({ label: 'Switch it off', patch: { userDataFromFile: false } });
    yield error('user-data-path', 'userDataFromFile', cause, 'Switch it off.', { repair });
  } else if (fromFile ? text : file) {
    const cause = `Cloud-init is read from ${file || text}, which has to exist where Rancher runs the driver.`;
    const wayOut = 'Remove the path, and paste the text instead.';
    const patch = { userDataFile: '', userDataFromFile: false, userData: '' };
    const repair = safe({ label: 'Remove the path', patch });
    yield warning('user-data-path', fromFile ? 'userDataFromFile' : 'userDataFile', cause, wayOut, {
      repair,
    });
  }
}

/** Where the driver takes the user data from. */
export function* checkUserDataSource(subject: Subject): Findings {
  const { config, engine } = subject;
  const file = textOf(config, 'userDataFile');
  if (file && (engine === 'rke2' || textOf(config, 'userData') || isOn(config, 'userDataFromFile'))) {
    const cause = 'The driver refuses a User Data File together with other user data.';
    yield error('user-data-conflict', 'userDataFile', cause, 'Remove the file.', {
      repair: safe(removal(config, 'userDataFile', file)),
      hides: engine === 'rke1' ? [...checkTemplate(subject, file)] : [],
    });
  } else if (engine === 'rke1') {
    yield* checkTemplate(subject, file);
  }
  if (engine === 'rke2') yield* checkPool(subject);
}
