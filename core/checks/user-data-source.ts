import { isOn, textOf } from '../driver/config';
import { RECOMMENDED_RELEASE } from '../driver/releases';
import { hasField } from '../driver/schema';
import { error, warning, type Problems, type Subject } from './problem';
import { removal } from './repairs';

export const ALIAS_REQUIREMENT =
  'Cloud-init in a pool needs Rancher 2.12 or later, and the annotation nodedriver.cattle.io/file-to-field-aliases: "userData:userData" on the node driver.';

/** False where `userData` holds a path rather than the text itself. */
export function isUserDataInline({ config, engine }: Subject): boolean {
  return engine === 'rke2' || !isOn(config, 'userDataFromFile');
}

/** Rancher writes its install script to a file, and passes the file's path as `userData`. */
function* checkPool({ config, driver, userDataAlias }: Subject): Problems {
  const effect = "servers never get Rancher's install script and cannot join the cluster";
  if (!hasField(driver.schema, 'userDataFromFile')) {
    const message = `The driver has no userDataFromFile, so ${effect}. Install driver ${RECOMMENDED_RELEASE}.`;
    if (driver.releases.length) yield error('pool-cannot-join', 'userDataFromFile', message);
  } else if (!isOn(config, 'userDataFromFile')) {
    const repair = { label: 'Switch it on', patch: { userDataFromFile: true } };
    yield error(
      'pool-cannot-join',
      'userDataFromFile',
      `userDataFromFile is off, so ${effect}. Switch it on.`,
      repair,
    );
  }
  if (textOf(config, 'userData') && userDataAlias === false) {
    yield error('user-data-alias', 'userData', `${ALIAS_REQUIREMENT} Set that up, or remove the text.`);
  }
}

function* checkTemplate({ config }: Subject, file: string): Problems {
  const text = textOf(config, 'userData');
  const fromFile = isOn(config, 'userDataFromFile');
  if (fromFile && /^#|\n/.test(text)) {
    const message = 'userDataFromFile makes the driver open the cloud-init text as a file. Switch it off.';
    yield error('user-data-path', 'userDataFromFile', message, {
      label: 'Switch it off',
      patch: { userDataFromFile: false },
    });
  } else if (fromFile ? text : file) {
    const message = `Cloud-init is read from ${file || text}, which has to exist where Rancher runs the driver. Remove the path, and paste the text instead.`;
    const repair = {
      label: 'Remove the path',
      patch: { userDataFile: '', userDataFromFile: false, userData: '' },
    };
    yield warning('user-data-path', fromFile ? 'userDataFromFile' : 'userDataFile', message, repair);
  }
}

/** Where the driver takes the user data from. */
export function* checkUserDataSource(subject: Subject): Problems {
  const { config, engine } = subject;
  const file = textOf(config, 'userDataFile');
  if (file && (engine === 'rke2' || textOf(config, 'userData') || isOn(config, 'userDataFromFile'))) {
    const message = 'The driver refuses userDataFile together with other user data. Remove the file.';
    yield error('user-data-conflict', 'userDataFile', message, removal(config, 'userDataFile', file));
  } else if (engine === 'rke1') {
    yield* checkTemplate(subject, file);
  }
  if (engine === 'rke2') yield* checkPool(subject);
}
