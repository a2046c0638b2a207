import { acceptsImagePair, imagePatch, possibleReleases } from '../driver/compatibility';
import { idOf, isDigits, textOf } from '../driver/config';
import { describeReleases } from '../driver/releases';
import { error, removal, safe, warning, type Finding, type Findings } from './finding';
import type { Subject } from './subject';

function pairFinding({ config, driver, stored, engine }: Subject, name: string, id: string): Finding {
  const releases = possibleReleases(driver);
  const refusing = releases.filter((release) => !acceptsImagePair(release, config));
  const both = `Image id ${id} is stored together with the name ${name}`;
  const details = { about: [name, id], repair: safe(removal(config, 'image', name, 'Keep only the id')) };
  if (refusing.length === releases.length) {
    return error(
      'image-conflict',
      'image',
      `${both}, which the driver refuses.`,
      'Keep one of them.',
      details,
    );
  }
  if (!stored && engine === 'rke1' && driver.schema.image?.default === name) {
    const cause = `${both}, which Rancher fills in. That works today, but a driver upgrade can break it.`;
    return warning('image-leftover', 'image', cause, 'After saving, edit the template to drop the name.');
  }
  const risk = refusing.length
    ? `Driver ${describeReleases(refusing)} refuses`
    : 'Other driver releases refuse';
  return warning('image-leftover', 'image', `${both}. ${risk} that.`, 'Keep only the id.', details);
}

/** How `image`, `imageId` and `imageArch` go together. Needs no catalogue. */
export function* checkImageFields(subject: Subject): Findings {
  const { config } = subject;
  const name = textOf(config, 'image');
  const id = idOf(config, 'imageId');
  const architecture = textOf(config, 'imageArch');

  if (!name && !id) yield error('image-missing', 'image', 'No image is set.', 'Pick or type one.');
  if (name && id) yield pairFinding(subject, name, id);
  if (id && architecture) {
    const cause = `The driver refuses an image architecture beside image id ${id}.`;
    const repair = safe(removal(config, 'imageArch', architecture));
    yield error('image-arch-conflict', 'imageArch', cause, 'Remove the architecture.', { repair });
  }
  if (!id && isDigits(name)) {
    const cause = `Image ${name} is an id, but is stored as a name.`;
    const repair = safe({ label: 'Store it as an id', patch: imagePatch({ id: name }) });
    yield error('image-id-as-name', 'image', cause, 'Store it as an id.', { about: [name], repair });
  }
}
