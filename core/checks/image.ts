import { imagePatch, isCertainlyWithin } from '../driver/compatibility';
import { idOf, isDigits, textOf } from '../driver/config';
import { QUIRKS } from '../driver/fields';
import { hasField } from '../driver/schema';
import type { Image, ServerType } from '../hetzner/catalogue';
import { formatDay, hasEnded, imageOf, imageReferenceOf, imagesOf, serverTypeOf } from '../hetzner/lookup';
import { error, warning, type Findings, type Repair } from './finding';
import { visibly } from './references';
import type { Subject } from './subject';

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

function* checkFit(subject: Subject, image: Image, type: ServerType, title: string): Findings {
  const { config, catalogue, driver } = subject;
  const about = [image.id];
  if (image.architecture !== type.architecture) {
    const cause = `${title} is for ${image.architecture}, but ${type.name} is ${type.architecture}.`;
    const repair = twinRepair(subject, image, type);
    yield error('image-architecture', 'image', cause, 'Pick another image or type.', { about, repair });
  } else if (image.diskGb > type.diskGb) {
    const cause = `${title} needs ${image.diskGb} GB of disk, but ${type.name} has ${type.diskGb} GB.`;
    const extent = image.diskGb - type.diskGb;
    yield error('image-too-large', 'image', cause, 'Pick a larger type or another image.', { about, extent });
  } else if (
    isCertainlyWithin(driver, QUIRKS.ignoresImageArchitecture) &&
    imagesOf(config, catalogue).length > 1
  ) {
    const cause = `${title} exists for several architectures, and drivers before 3.13.0 may take the wrong one.`;
    const repair = { label: 'Use the id', patch: imagePatch({ id: image.id }) };
    yield warning('image-name-ambiguous', 'image', cause, 'Use its id, or a newer driver.', {
      repair: hasField(driver.schema, 'imageId') ? repair : undefined,
    });
  }
}

/** The image against Hetzner's lists. */
export function* checkImage(subject: Subject): Findings {
  const { config, catalogue, now } = subject;
  const reference = imageReferenceOf(config);
  const id = idOf(config, 'imageId');
  if (!reference || (!id && isDigits(textOf(config, 'image')))) return;

  const title = `Image ${visibly(reference)}`;
  const about = [reference];
  const image = imageOf(config, catalogue);
  if (!image) {
    if (!catalogue.systemImages || !catalogue.otherImages) return;
    // Only public images have names, so a name that one project lacks is missing from all.
    const absentFrom = id ? 'otherImages' : undefined;
    const cause = `${title} does not exist in this project.`;
    yield error('image-gone', 'image', cause, 'Pick another.', { about, absentFrom });
    return;
  }
  if (hasEnded(image, now) || !image.available) {
    const cause = `${title} is ${image.available ? 'retired' : 'not ready'}.`;
    yield error('image-gone', 'image', cause, 'Pick another.', { about });
    return;
  }
  if (image.endsAt) {
    const cause = `${title} works only until ${formatDay(image.endsAt)}.`;
    yield warning('image-retiring', 'image', cause, 'Pick a newer one.');
  }
  const type = serverTypeOf(config, catalogue);
  if (type) yield* checkFit(subject, image, type, title);
}
