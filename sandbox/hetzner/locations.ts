import type { Location } from './types';

const LOCATIONS = {
  fsn1: ['Falkenstein', 'DE', 'eu-central', 50.5, 12.4],
  nbg1: ['Nuremberg', 'DE', 'eu-central', 49.5, 11.1],
  hel1: ['Helsinki', 'FI', 'eu-central', 60.2, 24.9],
  ash: ['Ashburn', 'US', 'us-east', 39, -77.5],
  hil: ['Hillsboro', 'US', 'us-west', 45.5, -123],
  sin: ['Singapore', 'SG', 'ap-southeast', 1.3, 103.8],
} as const;

export type LocationName = keyof typeof LOCATIONS;

export const LOCATION_NAMES = Object.keys(LOCATIONS) as LocationName[];

export function location(name: LocationName): Location {
  const [city, country, network_zone, latitude, longitude] = LOCATIONS[name];
  const id = LOCATION_NAMES.indexOf(name) + 1;
  return { id, name, description: `${city} data centre`, country, city, latitude, longitude, network_zone };
}
