import type { FakeHetzner } from '../../../sandbox/hetzner';

export const LABEL_SETS = {
  'two labels': { lb: 'ingress', 'example.com/team': 'shop' },
  'no labels': {},
};

/** What the tests choose in each form and for `cluster`, as `serversOf` gives it. */
export const CHOSEN_SERVER = {
  type: 'cax21',
  location: 'fsn1',
  image: 'debian-12',
  networks: ['k8s-net'],
  firewalls: ['base'],
};

/** The body with which a server was ordered. Hetzner never shows its user data or keys again. */
export function orderOf({ requests }: FakeHetzner, name: string): any {
  return requests.findLast(
    ({ path, body, reply }: any) => path === 'servers' && body?.name === name && reply?.status === 201,
  )?.body;
}

/** The servers of a project, by the names that a form shows. */
export function serversOf({ project }: FakeHetzner) {
  const nameIn = (rows) => (id) => rows.find((row) => row.id === id).name;
  return project.servers.map((server: any) => ({
    type: server.server_type.name,
    location: server.location.name,
    image: server.image.name ?? server.image.description,
    networks: server.private_net.map(({ network }) => network).map(nameIn(project.networks)),
    firewalls: server.public_net.firewalls.map(({ id }) => id).map(nameIn(project.firewalls)),
    labels: server.labels,
  }));
}
