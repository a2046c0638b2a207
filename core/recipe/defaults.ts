import { textOf, type Config } from '../driver/config';
import type { Catalogue, Image, Offer, ServerType } from '../hetzner/catalogue';
import { serverTypeOf } from '../hetzner/lookup';

const MINIMUM = { memoryGb: 4, cores: 2 };

/** A pool's servers join their cluster only with this. */
export const POOL_DEFAULTS: Config = { userDataFromFile: true };

type Candidate = Offer & { type: ServerType };

/** In stock if possible, then x86, which every driver handles. */
function rankOf({ inStock, type }: Candidate): number {
  return 2 * Number(inStock) + Number(type.architecture === 'x86');
}

/** The lasting offers that can run Kubernetes, the best first: by rank, and then the cheapest. */
function candidatesOf({ serverTypes = [], locations = [] }: Catalogue, location?: string): Candidate[] {
  return serverTypes
    .filter((type) => type.memoryGb >= MINIMUM.memoryGb && type.cores >= MINIMUM.cores)
    .flatMap((type) => type.offers.map((offer) => ({ type, ...offer })))
    .filter((offer) => !offer.endsAt && locations.some(({ name }) => name === offer.location))
    .filter((offer) => !location || offer.location === location)
    .sort((a, b) => rankOf(b) - rankOf(a) || (a.monthlyPrice ?? Infinity) - (b.monthlyPrice ?? Infinity));
}

/** The types that may be cheaper than the default in a location, since Hetzner gives no price for them. */
export function unpricedRivalsIn(catalogue: Catalogue, location: string): string[] {
  const all = candidatesOf(catalogue, location);
  const rivals = all.filter((each) => rankOf(each) === rankOf(all[0] ?? each));
  return rivals.length > 1
    ? rivals.filter(({ monthlyPrice }) => monthlyPrice === undefined).map(({ type }) => type.name)
    : [];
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
  const serverLocation = textOf(picked, 'serverLocation') || candidatesOf(catalogue)[0]?.location;
  const type = serverTypeOf(picked, catalogue) ?? candidatesOf(catalogue, serverLocation)[0]?.type;
  return {
    serverLocation: serverLocation ?? '',
    serverType: type?.name ?? '',
    image: bestImage(catalogue.systemImages ?? [], type?.architecture, now)?.name ?? '',
  };
}
