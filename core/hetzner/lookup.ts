import { idOf, isDigits, listOf, textOf, type Config } from '../driver/config';
import { decimalOf } from '../driver/numbers';
import { remembered } from '../common/memo';
import type {
  Catalogue,
  Image,
  Location,
  Network,
  Offer,
  PrimaryIp,
  Resource,
  ServerType,
  SshKey,
} from './catalogue';
import { keyMaterial } from './public-keys';

/** Reads digits as numbers: rocky-9 comes before rocky-10. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/** As the driver does it: a number is an id, and anything else is a name. */
export function findResource<Row extends Resource>(
  rows: readonly Row[] | undefined,
  reference: string,
): Row | undefined {
  const id = decimalOf(reference);
  const key = id ? 'id' : 'name';
  if (!reference || !rows) return undefined;
  // A project can have a network and a firewall for each of its clusters. Of two namesakes, the first counts.
  const index = remembered(
    rows,
    key,
    () => new Map(rows.map((row): [string, Row] => [row[key], row]).reverse()),
  );
  return index.get(id || reference);
}

export function findResources<Row extends Resource>(
  rows: readonly Row[] | undefined,
  references: string[],
): Row[] {
  return references.flatMap((reference) => findResource(rows, reference) ?? []);
}

export function findPrimaryIp(
  rows: readonly PrimaryIp[] | undefined,
  reference: string,
): PrimaryIp | undefined {
  // Hetzner lists an IPv6 address with its prefix length, but the driver takes it only without.
  return rows?.find(({ ip }) => ip.replace(/\/\d+$/, '') === reference) ?? findResource(rows, reference);
}

export function findSshKey(rows: readonly SshKey[] | undefined, publicKey: string): SshKey | undefined {
  const material = keyMaterial(publicKey);
  return material ? rows?.find((row) => keyMaterial(row.publicKey) === material) : undefined;
}

export function locationOf(config: Config, { locations }: Catalogue): Location | undefined {
  return locations?.find(({ name }) => name === textOf(config, 'serverLocation'));
}

export function serverTypeOf(config: Config, { serverTypes }: Catalogue): ServerType | undefined {
  return serverTypes?.find(({ name }) => name === textOf(config, 'serverType'));
}

export function offerOf(type: ServerType | undefined, location: string): Offer | undefined {
  return type?.offers.find((offer) => offer.location === location);
}

export function networksOf(config: Config, { networks }: Catalogue): Network[] {
  return findResources(networks, listOf(config, 'networks'));
}

export function allImages({ systemImages = [], otherImages = [] }: Catalogue): Image[] {
  return [...systemImages, ...otherImages];
}

/** The id or name by which the driver will look the image up. An id wins. */
export function imageReferenceOf(config: Config): string {
  return idOf(config, 'imageId') || textOf(config, 'image');
}

/** Every image that the config may mean: a name stands for one per architecture. */
export function imagesOf(config: Config, catalogue: Catalogue): Image[] {
  const reference = imageReferenceOf(config);
  const key = idOf(config, 'imageId') || isDigits(reference) ? 'id' : 'name';
  // A project can have a thousand snapshots, and several rules ask for each config's image.
  return remembered(catalogue, `image ${key} ${reference}`, () =>
    allImages(catalogue).filter((image) => reference && image[key] === reference),
  );
}

export function imageOf(
  config: Config,
  catalogue: Catalogue,
  type = serverTypeOf(config, catalogue),
): Image | undefined {
  const architecture = textOf(config, 'imageArch') || type?.architecture;
  const images = imagesOf(config, catalogue);
  return images.find((image) => image.architecture === architecture) ?? images[0];
}

export function hasEnded({ endsAt }: { endsAt?: number }, now: number): boolean {
  return endsAt !== undefined && endsAt < now;
}

export function formatDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
