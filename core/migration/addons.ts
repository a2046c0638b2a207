import { objectsIn } from '../model/manifest';
import { objects, text, valueAt, type Json } from '../common/json';
import type { Setting } from './setting';

export const CONTROLLER_SECRET = 'kube-system/hcloud';

function secretsIn(object: Json): Json[] {
  return object.kind === 'Secret' ? [object] : objects(object.items).flatMap(secretsIn);
}

function nameOf(secret: Json): string {
  return `${text(valueAt(secret, 'metadata.namespace')) || 'default'}/${text(valueAt(secret, 'metadata.name'))}`;
}

/** The add-ons' own text, and the names of the Secrets that are left out of it. */
export function addonsOf(addons: Setting, keepsSecrets = false): { manifest: string; secrets: string[] } {
  const secrets: string[] = [];
  const documents = addons
    .take()
    .text()
    .split(/^---[ \t]*(?:\r?\n)?/m)
    .filter((document) => /^[ \t]*[^\s#]/m.test(document));
  // Otherwise the recipe brings a controller, and that Secret with it.
  const hasOwnController = documents.some((document) => document.includes('cloud-controller'));
  const kept = documents.filter((document, index) => {
    const [object = {}] = objectsIn(document);
    const own = secretsIn(object);
    const names = own.map(nameOf);
    if (keepsSecrets && object.kind && (hasOwnController || !names.includes(CONTROLLER_SECRET))) return true;
    secrets.push(...names);
    const isWhole = own[0] === object || (object.kind && !own.length);
    if (!isWhole) {
      const cause = own.length
        ? 'is a list with a Secret'
        : 'is no Kubernetes object, and could hold a secret';
      addons.report('needed', `Document ${index + 1} ${cause}, so it is left out. Apply it yourself.`);
    }
    return isWhole && !own.length;
  });
  const manifest = kept
    .map((document) => (document.endsWith('\n') ? document : `${document}\n`))
    .join('---\n');
  return { manifest, secrets };
}
