import { isOn, textOf } from '../driver/config';
import { RECOMMENDED_RELEASE } from '../driver/releases';
import { hasField } from '../driver/schema';
import { quotedTitleOf } from '../driver/titles';
import { error, removal, safe, warning, type Findings } from './finding';
import type { Subject } from './subject';

export const CANNOT_JOIN = "servers never get Rancher's install script and cannot join the cluster";
export const USE_A_NEW_POOL = 'Add a new pool, then remove this one.';

/** Rancher writes its install script to a file, and passes the file's path as `userData`. */
function* checkInstallScript({ config, driver, engine, droppedKeys }: Subject): Findings {
  const key = 'userDataFromFile';
  if (!hasField(driver.schema, key)) {
    const cause = `The driver cannot read user data from a file, so ${CANNOT_JOIN}.`;
    // A binary that is no upstream release may need no switch: zsys reads any value that begins with a slash as a path.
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
}

/** What a pool's config needs, and must not hold, unlike a template's. */
export function* checkPoolConfig(subject: Subject): Findings {
  const { config, engine, whyNoInlineUserData } = subject;
  if (engine !== 'rke2') return;
  const token = textOf(config, 'apiToken');
  if (token) {
    const cause = "The pool's config holds an API token, which overrides the cloud credential.";
    const repair = subject.hasHiddenToken === false ? undefined : removal(config, 'apiToken', token);
    const wayOut = repair ? 'Remove it.' : 'Give the cluster a cloud credential, then remove the token.';
    yield warning('token-in-pool', 'apiToken', cause, wayOut, { repair });
  }
  yield* checkInstallScript(subject);
  if (textOf(config, 'userData') && whyNoInlineUserData) {
    yield error('user-data-alias', 'userData', whyNoInlineUserData, 'Set that up, or remove the text.');
  }
}
