import { dump } from 'js-yaml';
import { clusterRangesOf } from '../cluster/distribution';
import { nodeAddressOf } from '../cluster/node-address';
import type { ClusterSpec } from '../cluster/spec';
import { addressingOf } from '../driver/addressing';
import type { Config } from '../driver/config';
import type { Evaluation } from '../evaluation/evaluate';
import type { Lack, Obstacles } from '../recipe/offer';
import type { Choices, Recipe } from '../recipe/recipe';
import { maskTokensInFreeText } from '../tokens';
import { clusterPriceOf, type ClusterPrice } from './cluster-price';
import { preparationViewOf, type PreparationView, type Preparing } from './preparation-view';
import { problemOf } from './problems';
import type { Problem } from './view';

/** The problems that belong to no one pool. */
export function clusterProblemsOf({ clusterFindings, members }: Evaluation): Problem[] {
  const isEditable = members.some(({ member }) => member.mode !== 'view');
  return clusterFindings.map((verdict) => problemOf(verdict, isEditable));
}

export interface Switch {
  key: keyof Choices;
  label: string;
  /** What it does, or why it cannot be had. */
  help: string;
  value: boolean;
  isOffered: boolean;
}

/** The part of the page that is about the whole cluster. */
export interface ClusterView {
  switches: Switch[];
  /** Why none of them can be changed. */
  explanation?: string;
  /** The cloud controller's token as typed, where one is asked for. */
  token?: string;
  preparation?: PreparationView;
  /** As YAML: what saving adds to the cluster's `rkeConfig`. */
  additions?: string;
  price?: ClusterPrice;
  problems: Problem[];
}

interface Offer extends Preparing {
  recipe: Recipe;
  obstacles: Obstacles;
  lack?: Lack;
  token: string;
  additions: ClusterSpec['rkeConfig'];
}

const SWITCHES: Pick<Switch, 'key' | 'label' | 'help'>[] = [
  { key: 'privateAddresses', label: 'Private node addresses', help: 'Nodes and pods talk over the network.' },
  {
    key: 'controller',
    label: 'Cloud controller and volumes',
    help: "Installs Hetzner's controller and storage driver.",
  },
  {
    key: 'ingress',
    label: 'Load balancer for ingress',
    help: 'The controller creates one, which Hetzner bills.',
  },
];

const FIXED =
  'These are set when a cluster is created. Running nodes can change neither their address nor their provider, and a pool that you add follows the others.';

function offeredView({ members }: Evaluation, offer: Offer): Omit<ClusterView, 'problems'> {
  const { recipe, lack, token, additions = {} } = offer;
  const obstacles = { ...offer.obstacles };
  if (!recipe.network && recipe.privateAddresses)
    obstacles.privateAddresses = 'On as soon as the pools have a network.';
  const added = Object.entries(additions).filter(([, value]) => Object.keys(value ?? {}).length > 0);
  return {
    switches: SWITCHES.map(({ key, label, help }) => ({
      key,
      label,
      help: obstacles[key] ?? help,
      value: recipe[key] && !obstacles[key],
      isOffered: !obstacles[key],
    })),
    token: recipe.controller ? token : undefined,
    preparation: lack && preparationViewOf(lack, offer, members[0]?.subject.catalogue ?? {}),
    additions: added.length
      ? maskTokensInFreeText(
          dump(Object.fromEntries(added), { lineWidth: -1, noRefs: true }),
          [token.trim()].filter(Boolean),
        )
      : undefined,
  };
}

/** A new cluster has an offer. A stored one only shows the choices that it amounts to. */
export function clusterViewOf(evaluation: Evaluation, state: Offer | Choices): ClusterView {
  const common = { price: clusterPriceOf(evaluation.members), problems: clusterProblemsOf(evaluation) };
  if ('recipe' in state) return { ...offeredView(evaluation, state), ...common };
  const switches = SWITCHES.map(({ key, label }) => ({
    key,
    label,
    help: '',
    value: state[key],
    isOffered: false,
  }));
  return { switches, explanation: FIXED, ...common };
}

export type IpStack = 'ipv4' | 'ipv6' | 'dual';

/** Nearly every Hetzner server has an IPv6 address. It counts only where the cluster uses it, or has no other. */
export function ipStackOf(config: Config, spec: ClusterSpec): IpStack {
  if (nodeAddressOf(config, spec).kind === 'public IPv6') return 'ipv6';
  const usesIpv6 = clusterRangesOf(spec, 'cluster-cidr').some((range) => range.includes(':'));
  return usesIpv6 && addressingOf(config).publicIpv6 ? 'dual' : 'ipv4';
}
