import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { addressingOf } from '../driver/addressing';
import { textOf } from '../driver/config';
import { listsOf } from '../hetzner/account';
import { networksOf } from '../hetzner/lookup';
import type { Cluster } from '../model/cluster';
import { whyNoInlineUserData } from '../model/installation';
import type { World } from '../model/world';
import { addressSourceOf } from '../recipe';
import type { AddressSource } from '../recipe/address-script';
import { secretNameOf } from '../recipe/names';
import { grantedOf, obstaclesOf } from '../recipe/offer';
import { choicesOf, type Recipe } from '../recipe/recipe';
import type { RecipeDraft } from './draft';
import type { Edited } from './editing';
import type { Member } from './member';

/** A Secret's creator may not be allowed to change it, so other content gets another name. */
function hashedSecretNameOf(cluster: string, content: unknown[]): string {
  return `${secretNameOf(cluster || 'cluster')}-${bytesToHex(sha256(JSON.stringify(content))).slice(0, 5)}`;
}

function networkOf(first: Edited | undefined, world: World): Recipe['network'] {
  return (
    first && networksOf(first.config, listsOf(world.catalogues, first.member.current.account).catalogue)[0]
  );
}

/** A new cluster's. Its first pool gives the network and the location. */
export function recipeOf(
  draft: RecipeDraft,
  { name, spec }: Cluster,
  first: Edited | undefined,
  world: World,
): Recipe {
  const choices = grantedOf(draft.choices, obstaclesOf(spec, world.installation, draft.choices));
  const network = draft.network ?? networkOf(first, world);
  const content = [draft.salt, name, draft.token?.trim(), choices.privateAddresses && network?.id];
  const secretName = draft.secretName ?? hashedSecretNameOf(name, content);
  return { ...choices, network, location: textOf(first?.config ?? {}, 'serverLocation'), secretName };
}

/** Whether new pools are to have private addresses. Without a source they cannot have them, for lack of a range. */
export interface Addresses {
  arePrivate: boolean;
  source?: AddressSource;
}

/** A pool that is added to a stored cluster gets private addresses if the others set theirs by cloud-init. */
export function addressesOf(
  { spec }: Cluster,
  recipe: Recipe | undefined,
  stored: readonly Member[],
  first: Edited | undefined,
  world: World,
): Addresses {
  if (recipe) return { arePrivate: recipe.privateAddresses, source: addressSourceOf(spec, recipe) };

  const ours = stored.find(({ addressSource }) => addressSource)?.addressSource;
  if (ours) return { arePrivate: true, source: ours };
  const configs = stored.map(({ config }) => config);
  const arePrivate =
    !whyNoInlineUserData(world.installation) &&
    choicesOf(spec, configs).privateAddresses &&
    configs.some((config) => addressingOf(config).hasPublicAddress);
  return {
    arePrivate,
    source: addressSourceOf(spec, { privateAddresses: arePrivate, network: networkOf(first, world) }),
  };
}
