import { inDays, retiresInDays } from './dates';
import type { Image } from './types';

const SYSTEMS: [flavor: string, version: string, daysLeft?: number][] = [
  ['ubuntu', '22.04'],
  ['ubuntu', '24.04'],
  ['debian', '11', -30],
  ['debian', '12'],
  ['debian', '13'],
  ['fedora', '43', 45],
  ['rocky', '9'],
];

const NOTABLE_SNAPSHOTS: Partial<Image>[] = [
  { description: 'node-base' },
  { description: 'node-large-disk', disk_size: 160 },
  { description: 'node-arm', architecture: 'arm' },
];

function image(id: number, fields: Partial<Image>): Image {
  return {
    id,
    type: 'system',
    status: 'available',
    name: null,
    description: '',
    architecture: 'x86',
    os_flavor: 'ubuntu',
    os_version: null,
    image_size: null,
    disk_size: 5,
    created: inDays(-200),
    created_from: null,
    bound_to: null,
    rapid_deploy: false,
    protection: { delete: false },
    labels: {},
    deleted: null,
    deprecation: null,
    ...fields,
  };
}

/** Each system twice under one name, x86 (ids from 1001) and arm (from 2001), and one app. */
export function makePublicImages(): Image[] {
  const systems = ['x86', 'arm'].flatMap((architecture, block) =>
    SYSTEMS.map(([flavor, version, daysLeft], index) =>
      image(1000 * (block + 1) + index + 1, {
        name: `${flavor}-${version}`,
        description: `${flavor.charAt(0).toUpperCase()}${flavor.slice(1)} ${version}`,
        architecture,
        os_flavor: flavor,
        os_version: version,
        rapid_deploy: true,
        deprecation: daysLeft === undefined ? null : retiresInDays(daysLeft),
      }),
    ),
  );
  return [...systems, image(3001, { type: 'app', name: 'docker-ce', description: 'Docker CE' })];
}

/** Ids from 900001. Snapshots have no name, only a description. */
export function makeSnapshots(count = NOTABLE_SNAPSHOTS.length): Image[] {
  return Array.from({ length: count }, (_, index) =>
    image(900001 + index, {
      type: 'snapshot',
      description: `snapshot-${index + 1}`,
      image_size: 2.5,
      disk_size: 40,
      created: inDays(-1 - index),
      created_from: { id: 101, name: 'builder' },
      ...NOTABLE_SNAPSHOTS[index],
    }),
  );
}
