import { retiresInDays } from './dates';
import { location, LOCATION_NAMES, type LocationName } from './locations';
import { priceWithTraffic } from './prices';
import type { ServerType } from './types';

interface Offer {
  name: string;
  size: [cores: number, memory: number, disk: number];
  /** Net a month, before the location's surcharge. */
  monthly: number;
  soldIn: LocationName[];
  outOfStock?: LocationName[];
  /** Days until the end, by location. */
  retires?: Partial<Record<LocationName, number>>;
}

const EUROPE: LocationName[] = ['fsn1', 'nbg1', 'hel1'];
const AMERICA: LocationName[] = ['ash', 'hil'];
const SURCHARGE: Record<LocationName, number> = { fsn1: 0, nbg1: 0, hel1: -0.5, ash: 2, hil: 2, sin: 5 };

// prettier-ignore
const OFFERS: Offer[] = [
  { name: 'cpx11', size: [2, 2, 40], monthly: 4, soldIn: [...EUROPE, ...AMERICA], retires: { fsn1: -60, nbg1: -60, hel1: -60 } },
  { name: 'cpx21', size: [3, 4, 80], monthly: 4.5, soldIn: [...EUROPE, ...AMERICA], retires: { fsn1: -60, nbg1: -60, hel1: -60 } },
  { name: 'cpx31', size: [4, 8, 160], monthly: 15, soldIn: [...EUROPE, ...AMERICA], retires: { fsn1: 45, nbg1: 45, hel1: 45 } },
  { name: 'cpx12', size: [1, 2, 40], monthly: 3.5, soldIn: [...EUROPE, 'sin'] },
  { name: 'cpx22', size: [2, 4, 80], monthly: 9, soldIn: [...EUROPE, 'sin'] },
  { name: 'cpx32', size: [4, 8, 160], monthly: 17, soldIn: [...EUROPE, 'sin'] },
  { name: 'cx23', size: [2, 4, 40], monthly: 5, soldIn: EUROPE, outOfStock: ['hel1'] },
  { name: 'cx33', size: [4, 8, 80], monthly: 8, soldIn: EUROPE },
  { name: 'cx43', size: [8, 16, 160], monthly: 14, soldIn: EUROPE, outOfStock: EUROPE },
  { name: 'cax11', size: [2, 4, 40], monthly: 5.5, soldIn: EUROPE },
  { name: 'cax21', size: [4, 8, 80], monthly: 9.5, soldIn: EUROPE, outOfStock: ['nbg1'] },
  { name: 'ccx13', size: [2, 8, 80], monthly: 20, soldIn: LOCATION_NAMES },
  { name: 'ccx23', size: [4, 16, 160], monthly: 40, soldIn: LOCATION_NAMES },
];

function categoryOf(name: string): string {
  if (name.startsWith('ccx')) return 'general_purpose';
  return name.startsWith('cpx') ? 'regular_purpose' : 'cost_optimized';
}

function serverType(offer: Offer, index: number): ServerType {
  const { name, size, monthly, soldIn, outOfStock = [], retires = {} } = offer;
  const [cores, memory, disk] = size;

  return {
    id: 201 + index,
    name,
    description: name.toUpperCase(),
    cores,
    memory,
    disk,
    storage_type: 'local',
    cpu_type: name.startsWith('ccx') ? 'dedicated' : 'shared',
    category: categoryOf(name),
    architecture: name.startsWith('cax') ? 'arm' : 'x86',
    // As at Hetzner, retirement shows only by location, and a retired location keeps its price.
    deprecation: null,
    prices: soldIn.map((place) => priceWithTraffic(place, monthly + SURCHARGE[place])),
    locations: soldIn.map((place) => {
      const days = retires[place];
      const retired = days !== undefined && days < 0;
      return {
        id: location(place).id,
        name: place,
        deprecation: days === undefined ? null : retiresInDays(days),
        available: !retired && !outOfStock.includes(place),
        recommended: false,
      };
    }),
  };
}

export function makeServerTypes(): ServerType[] {
  return OFFERS.map(serverType);
}
