import { isCertainlyWithin } from '../driver/compatibility';
import { isOn, textOf } from '../driver/config';
import { QUIRKS, type Key } from '../driver/fields';
import { quotedTitleOf } from '../driver/titles';
import { error, removal, safe, warning, type Finding, type Findings } from '../model/finding';
import type { Subject } from './subject';

/** False where `userData` holds a path rather than the text itself. */
export function isUserDataInline({ config, engine }: Subject): boolean {
  return engine === 'rke2' || !isOn(config, 'userDataFromFile');
}

export function pathFinding(key: Key, path: string): Finding {
  // Anything but a path may be the text itself, with its secrets.
  const cause = `Cloud-init is read from ${/^[\w./-]+$/.test(path) ? path : 'a file'}, which has to exist where Rancher runs the driver.`;
  const patch = { userDataFile: '', userDataFromFile: false, userData: '' };
  return warning('user-data-path', key, cause, 'Remove the path, and paste the text instead.', {
    repair: safe({ label: 'Remove the path', patch }),
  });
}

function* checkTemplate({ config, driver, engine }: Subject, file: string): Findings {
  const text = textOf(config, 'userData');
  const fromFile = isOn(config, 'userDataFromFile');
  const isNoPath = text ? /^#|\n/.test(text) : isCertainlyWithin(driver, QUIRKS.opensEmptyPath);
  if (fromFile && isNoPath) {
    const opened = text ? 'the cloud-init text as a file' : 'a file, although none is named';
    const cause = `${quotedTitleOf('userDataFromFile', engine)} makes the driver open ${opened}.`;
    const repair = safe({ label: 'Switch it off', patch: { userDataFromFile: false } });
    yield error('user-data-path', 'userDataFromFile', cause, 'Switch it off.', { repair });
  } else if (fromFile ? text : file) {
    yield pathFinding(fromFile ? 'userDataFromFile' : 'userDataFile', file || text);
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
}
