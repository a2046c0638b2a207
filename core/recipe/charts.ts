export const CHART_REPOSITORY = 'https://charts.hetzner.cloud';
export const VOLUMES_CHART = 'hcloud-csi';

export interface ChartPins {
  /** The minor versions of Kubernetes that both charts support, ends included. */
  kubernetes: [first: number, last: number];
  controller: string;
  volumes: string;
}

/** From the version policies of hcloud-cloud-controller-manager and of Hetzner's CSI driver. */
export const CHART_PINS: readonly ChartPins[] = [
  { kubernetes: [32, 32], controller: '1.30.1', volumes: '2.20.2' },
  { kubernetes: [33, 36], controller: '1.35.0', volumes: '2.22.1' },
];

export function pinsFor(minor: number | undefined): ChartPins | undefined {
  return CHART_PINS.find(
    ({ kubernetes: [first, last] }) => minor !== undefined && first <= minor && minor <= last,
  );
}

export const PINNED_VERSIONS = `1.${CHART_PINS[0]?.kubernetes[0]} to 1.${CHART_PINS.at(-1)?.kubernetes[1]}`;
