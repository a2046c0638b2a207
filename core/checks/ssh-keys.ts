import { idOf, listOf, textOf } from '../driver/config';
import { findResource, findSshKey, keyMaterial } from '../hetzner/lookup';
import { error, warning, type Problems, type Subject } from './problem';
import { removal } from './repairs';

function* checkAdditionalKeys({ config, catalogue }: Subject): Problems {
  const keys = listOf(config, 'additionalKey');
  for (const [index, entry] of keys.entries()) {
    // By position: someone may have pasted a private key.
    const title = `SSH key ${index + 1}`;
    if (entry && !keyMaterial(entry)) {
      const meant = findResource(catalogue.sshKeys, entry);
      const additionalKey = keys.map((other) => (other === entry ? meant?.publicKey : other));
      const message = `${title} is no whole public key; the driver takes neither names nor ids. Replace it.`;
      yield error(
        'key-malformed',
        'additionalKey',
        message,
        meant && { label: 'Use its public key', patch: { additionalKey } },
      );
    } else if (entry && catalogue.sshKeys && !findSshKey(catalogue.sshKeys, entry)) {
      const message = `${title} is not in this project, so the driver uploads it and deletes it with that node. Add it to the project, or remove it.`;
      yield warning('key-gone', 'additionalKey', message, removal(config, 'additionalKey', entry));
    }
  }
}

export function* checkSshKeys(subject: Subject): Problems {
  yield* checkAdditionalKeys(subject);

  const [id, path] = [idOf(subject.config, 'existingKeyId'), textOf(subject.config, 'existingKeyPath')];
  const repair = { label: 'Remove it', patch: { ...(id && { existingKeyId: '0' }), existingKeyPath: '' } };
  const wayOut = 'Remove it, and pick the key under SSH Keys.';
  if (path) {
    yield warning(
      'key-path',
      'existingKeyPath',
      `The key file ${path} has to exist where Rancher runs the driver. ${wayOut}`,
      repair,
    );
  } else if (id) {
    yield error(
      'key-path',
      'existingKeyId',
      `The driver refuses existing key ${id} without a key file. ${wayOut}`,
      repair,
    );
  }
}
