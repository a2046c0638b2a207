import { imagePatch, isCertainlyWithin } from '../driver/compatibility';
import { idOf, isDigits, textOf } from '../driver/config';
import { QUIRKS } from '../driver/fields';
import { hasField } from '../driver/schema';
import type { Image, ServerType } from '../hetzner/catalogue';
import { formatDay, hasEnded, imageOf, imageReferenceOf, imagesOf, serverTypeOf } from '../hetzner/lookup';
import { error, warning, type Problems, type Repair, type Subject } from './problem';

/** The same system image, built for the server type. */
function twinRepair(
  { catalogue, config }: Subject,
  image: Image,
  { architecture }: ServerType,
): Repair | undefined {
  const twin = catalogue.systemImages?.find(
    (row) => row.name === image.name && row.architecture === architecture,
  );
  const byId = idOf(config, 'imageId');
  return (
    twin && {
      label: `Use the ${architecture} image`,
      patch: byId ? imagePatch({ id: twin.id }) : { imageArch: '' },
    }
  );
}

function* checkFit(subject: Subject, image: Image, type: ServerType, title: string): Problems {
  const { config, catalogue, driver } = subject;
  if (image.architecture !== type.architecture) {
    const message = `${title} is for ${image.architecture}, but ${type.name} is ${type.architecture}. Pick another image or type.`;
    yield error('image-architecture', 'image', message, twinRepair(subject, image, type));
  } else if (image.diskGb > type.diskGb) {
    const message = `${title} needs ${image.diskGb} GB of disk, but ${type.name} has ${type.diskGb} GB. Pick a larger type or another image.`;
    yield error('image-too-large', 'image', message);
  } else if (
    isCertainlyWithin(driver, QUIRKS.ignoresImageArchitecture) &&
    imagesOf(config, catalogue).length > 1
  ) {
    const message = `${title} exists for several architectures, and drivers before 3.13.0 may take the wrong one. Use its id, or a newer driver.`;
    const repair = { label: 'Use the id', patch: imagePatch({ id: image.id }) };
    yield warning(
      'image-name-ambiguous',
      'image',
      message,
      hasField(driver.schema, 'imageId') ? repair : undefined,
    );
  }
}

/** The image against Hetzner's lists. */
export function* checkImage(subject: Subject): Problems {
  const { config, catalogue, now } = subject;
  const reference = imageReferenceOf(config);
  if (!reference || (!idOf(config, 'imageId') && isDigits(textOf(config, 'image')))) return;

  const title = `Image ${reference}`;
  const image = imageOf(config, catalogue);
  if (!image) {
    const isKnownGone = catalogue.systemImages && catalogue.otherImages;
    if (isKnownGone)
      yield error('image-gone', 'image', `${title} does not exist in this project. Pick another.`);
    return;
  }
  if (hasEnded(image, now) || !image.available) {
    yield error(
      'image-gone',
      'image',
      `${title} is ${image.available ? 'retired' : 'not ready'}. Pick another.`,
    );
    return;
  }
  if (image.endsAt) {
    yield warning(
      'image-retiring',
      'image',
      `${title} works only until ${formatDay(image.endsAt)}. Pick a newer one.`,
    );
  }
  const type = serverTypeOf(config, catalogue);
  if (type) yield* checkFit(subject, image, type, title);
}
