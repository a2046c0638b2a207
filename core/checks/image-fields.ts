import { acceptsImagePair, imagePatch, possibleReleases } from '../driver/compatibility';
import { idOf, isDigits, textOf } from '../driver/config';
import { describeReleases } from '../driver/releases';
import { error, warning, type Problems, type Subject } from './problem';
import { removal } from './repairs';

function* checkPair({ config, driver, stored, engine }: Subject, name: string, id: string): Problems {
  const releases = possibleReleases(driver);
  const refusing = releases.filter((release) => !acceptsImagePair(release, config));
  const both = `Image id ${id} is stored together with the name ${name}`;
  const repair = removal(config, 'image', name, 'Keep only the id');
  if (refusing.length === releases.length) {
    yield error('image-conflict', 'image', `${both}, which the driver refuses. Keep one of them.`, repair);
  } else if (!stored && engine === 'rke1' && driver.schema.image?.default === name) {
    const message = `${both}, which Rancher fills in. That works today, but a driver upgrade can break it. After saving, edit the template to drop the name.`;
    yield warning('image-leftover', 'image', message);
  } else {
    const risk = refusing.length
      ? `Driver ${describeReleases(refusing)} refuses`
      : 'Other driver releases refuse';
    yield warning('image-leftover', 'image', `${both}. ${risk} that. Keep only the id.`, repair);
  }
}

/** How `image`, `imageId` and `imageArch` go together. Needs no catalogue. */
export function* checkImageFields(subject: Subject): Problems {
  const { config } = subject;
  const [name, id, architecture] = [
    textOf(config, 'image'),
    idOf(config, 'imageId'),
    textOf(config, 'imageArch'),
  ];
  if (!name && !id) yield error('image-missing', 'image', 'No image is set. Pick or type one.');
  if (name && id) yield* checkPair(subject, name, id);
  if (id && architecture) {
    const message = `The driver refuses an image architecture beside image id ${id}. Remove the architecture.`;
    yield error('image-arch-conflict', 'imageArch', message, removal(config, 'imageArch', architecture));
  }
  if (!id && isDigits(name)) {
    const repair = { label: 'Store it as an id', patch: imagePatch({ id: name }) };
    yield error(
      'image-id-as-name',
      'image',
      `Image ${name} is an id, but is stored as a name. Use imageId.`,
      repair,
    );
  }
}
