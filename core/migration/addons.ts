import { objectsIn } from '../model/controller';
import { objects, text, valueAt, type Json } from '../common/json';
import type { Setting } from './setting';

function secretsIn(object: Json): Json[] {
  return object.kind === 'Secret' ? [object] : objects(object.items).flatMap(secretsIn);
}

function nameOf(secret: Json): string {
  return `${text(valueAt(secret, 'metadata.namespace')) || 'default'}/${text(valueAt(secret, 'metadata.name'))}`;
}

/** The add-ons' own text, without the documents that hold a Secret, and the names of those Secrets. */
export function addonsOf(addons: Setting): { manifest: string; secrets: string[] } {
  const secrets: string[] = [];
  const documents = addons
    .take()
    .text()
    .split(/^---[ \t]*(?:\r?\n)?/m)
    .filter((document) => /^[ \t]*[^\s#]/m.test(document));
  const kept = documents.filter((document, index) => {
    const [object = {}] = objectsIn(document);
    const own = secretsIn(object);
    secrets.push(...own.map(nameOf));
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
  return { manifest: addons.cleaned(manifest), secrets };
}
