import { idOf, listOf, textOf } from '../driver/config';
import { findResource, findSshKey, keyMaterial } from '../hetzner/lookup';
import { error, removal, safe, warning, type Findings } from './finding';
import type { Subject } from './subject';

function* checkAdditionalKeys({ config, catalogue }: Subject): Findings {
  const keys = listOf(config, 'additionalKey');
  for (const [index, entry] of keys.entries()) {
    // By position: someone may have pasted a private key.
    const title = `SSH key ${index + 1}`;
    const about = [entry];
    if (entry && !keyMaterial(entry)) {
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
  const repair = safe({
    label: 'Remove it',
    patch: { ...(id && { existingKeyId: '0' }), existingKeyPath: '' },
  });
  const wayOut = 'Remove it, and pick the key under SSH Keys.';
  if (path) {
    const cause = `The key file ${path} has to exist where Rancher runs the driver.`;
    yield warning('key-path', 'existingKeyPath', cause, wayOut, { repair });
  } else if (id) {
    const cause = `The driver refuses existing key ${id} without a key file.`;
    yield error('key-path', 'existingKeyId', cause, wayOut, { about: [id], repair });
  }
}
