import { mayBe } from '../driver/compatibility';
import { idOf, listOf, textOf } from '../driver/config';
import { OTHER_QUIRKS } from '../driver/fields';
import { findResource, findSshKey, keyMaterial } from '../hetzner/lookup';
import { error, removal, safe, warning, type Findings } from './finding';
import type { Subject } from './subject';

/** A key is a row of parts that each begin with their length, so one that was cut short does not add up. */
function isWhole(publicKey: string): boolean {
  try {
    const bytes = atob(keyMaterial(publicKey)?.split(' ')[1] ?? '');
    let [position, parts] = [0, 0];
    for (; position < bytes.length; parts++) {
      position += 4 + bytes.charCodeAt(position + 2) * 256 + bytes.charCodeAt(position + 3);
    }
    return position === bytes.length && parts > 1;
  } catch {
    return false;
  }
}

function* checkAdditionalKeys({ config, catalogue }: Subject): Findings {
  const keys = listOf(config, 'additionalKey');
  for (const [index, entry] of keys.entries()) {
    // By position: someone may have pasted a private key.
    const title = `SSH key ${index + 1}`;
    const about = [entry];
    if (entry && !isWhole(entry)) {
      const meant = findResource(catalogue.sshKeys, entry);
      const additionalKey = keys.map((other) => (other === entry ? meant?.publicKey : other));
      const cause = `${title} is no whole public key; the driver takes neither names nor ids.`;
      const repair = meant && { label: 'Use its public key', patch: { additionalKey } };
      yield error('key-malformed', 'additionalKey', cause, 'Replace it.', { about, repair });
    } else if (entry && catalogue.sshKeys && !findSshKey(catalogue.sshKeys, entry)) {
      const cause = `${title} is not in this project, so the driver uploads it and deletes it with that node.`;
      const repair = removal(config, 'additionalKey', entry);
      yield warning('key-gone', 'additionalKey', cause, 'Add it to the project, or remove it.', {
        about,
        repair,
      });
    }
  }
}

export function* checkSshKeys(subject: Subject): Findings {
  yield* checkAdditionalKeys(subject);

  const id = idOf(subject.config, 'existingKeyId');
  const path = textOf(subject.config, 'existingKeyPath');
  if (!id && !path) return;
  const repair = safe({
    label: 'Remove it',
    patch: { ...(id && { existingKeyId: '0' }), existingKeyPath: '' },
  });
  const wayOut = 'Remove it, and pick the key under SSH Keys.';
  const { engine, driver } = subject;
  // RKE1 logs in with the machine's own key, which a pool does not need.
  const worksAlone = mayBe(
    driver,
    engine === 'rke1' ? OTHER_QUIRKS.uploadsOwnKeyBesideId : OTHER_QUIRKS.takesKeyIdAlone,
  );
  if (path) {
    const cause = `The key file ${path} has to exist where Rancher runs the driver.`;
    // A pool's driver runs in a new pod each time.
    yield (engine === 'rke1' ? warning : error)('key-path', 'existingKeyPath', cause, wayOut, { repair });
  } else if (!worksAlone) {
    const cause = `Nodes fail with existing key ${id} and no key file.`;
    yield error('key-path', 'existingKeyId', cause, wayOut, { about: [id], repair });
  }
}
