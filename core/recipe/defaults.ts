import { textOf, type Config } from '../driver/config';
import type { Catalogue, Image, ServerType } from '../hetzner/catalogue';
import { serverTypeOf } from '../hetzner/lookup';

const MINIMUM = { memoryGb: 4, cores: 2 };

/** A pool's servers join their cluster only with this. */
export const POOL_DEFAULTS: Config = { userDataFromFile: true };

/** The cheapest lasting offer that can run Kubernetes: in stock if possible, then x86, which every driver handles. */
function bestOffer(
  { serverTypes = [], locations = [] }: Catalogue,
  location?: string,
): { type: ServerType; location: string } | undefined {
  return serverTypes
    .filter((type) => type.memoryGb >= MINIMUM.memoryGb && type.cores >= MINIMUM.cores)
    .flatMap((type) => type.offers.map((offer) => ({ type, ...offer })))
    .filter((offer) => !offer.endsAt && locations.some(({ name }) => name === offer.location))
    .filter((offer) => !location || offer.location === location)
    .sort(
      (a, b) =>
        Number(b.inStock) - Number(a.inStock) ||
        Number(b.type.architecture === 'x86') - Number(a.type.architecture === 'x86') ||
        (a.monthlyPrice ?? Infinity) - (b.monthlyPrice ?? Infinity),
    )[0];
}

/** The newest Ubuntu LTS that has been out for a year, since Rancher's Docker scripts trail new ones. */
function bestImage(images: Image[], architecture: string | undefined, now: number): Image | undefined {
  const candidates = images
    .filter((image) => image.osFlavor === 'ubuntu' && /^\d[02468]\.04$/.test(image.osVersion))
    .filter((image) => image.available && !image.endsAt && image.architecture === architecture)
    .sort((a, b) => Number(b.osVersion) - Number(a.osVersion));
  const firstBirthday = ({ osVersion }: Image): number => Date.UTC(2001 + parseInt(osVersion), 4);
  return candidates.find((image) => firstBirthday(image) <= now) ?? candidates[0];
}

/** Location, type and image for a new template or pool. Each follows what the user has picked before it. */
export function liveDefaults(picked: Config, catalogue: Catalogue, now: number): Config {
  const serverLocation = textOf(picked, 'serverLocation') || bestOffer(catalogue)?.location;
  const type = serverTypeOf(picked, catalogue) ?? bestOffer(catalogue, serverLocation)?.type;
  return {
    serverLocation: serverLocation ?? '',
    serverType: type?.name ?? '',
    image: bestImage(catalogue.systemImages ?? [], type?.architecture, now)?.name ?? '',
  };
}
