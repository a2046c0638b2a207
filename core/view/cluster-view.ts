import { dump } from 'js-yaml';
import { maskTokensInFreeText } from '../common/tokens';
import { addressingOf } from '../driver/addressing';
import type { Config } from '../driver/config';
import { clusterRangesOf } from '../model/distribution';
import { nodeAddressOf } from '../model/node-address';
import type { ClusterSpec } from '../model/spec';
import type { ClusterDraft } from '../plan/draft';
import type { ClusterPlan, Cost, Plan } from '../plan/plan';
import { lackOf } from '../plan/preparation';
import { additionsOf } from '../recipe';
import { obstaclesOf } from '../recipe/offer';
import { choicesOf, type Choices, type Recipe } from '../recipe/recipe';
import { describeConnection } from './connection';
import { describeCost, type CostView } from './cost';
import type { Problem } from './form-view';
import { preparationViewOf, type PreparationView, type Preparing } from './preparation-view';
import { problemOf } from './problems';

/** The problems that belong to no one pool. */
export function clusterProblemsOf({ findings, outcomes }: Plan): Problem[] {
  const isEditable = outcomes.some(({ member }) => member.mode !== 'view');
  return findings.filter(({ place }) => !place).map((finding) => problemOf(finding, isEditable));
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
  price?: CostView;
  problems: Problem[];
  /** As in a pool's `connection`, but told once. */
  refusedCredential?: string;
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

function offeredView(
  plan: ClusterPlan,
  recipe: Recipe,
  draft: ClusterDraft,
  preparing: Preparing,
): Omit<ClusterView, 'problems'> {
  const { subject } = plan.outcomes[0] ?? {};
  const token = draft.recipe?.token ?? '';
  const spec = draft.page?.spec ?? {};
  const obstacles = obstaclesOf(spec, subject?.installation ?? {}, draft.recipe?.choices ?? recipe);
  if (!recipe.network && recipe.privateAddresses)
    obstacles.privateAddresses = 'On as soon as the pools have a network.';
  const added = Object.entries(additionsOf(spec, recipe)).filter(
    ([, value]) => Object.keys(value ?? {}).length > 0,
  );
  const lack = lackOf(plan, preparing.administrators);
  return {
    switches: SWITCHES.map(({ key, label, help }) => ({
      key,
      label,
      help: obstacles[key] ?? help,
      value: recipe[key] && !obstacles[key],
      isOffered: !obstacles[key],
    })),
    token: recipe.controller ? token : undefined,
    preparation: lack && preparationViewOf(lack, preparing, subject?.catalogue ?? {}),
    additions: added.length
      ? maskTokensInFreeText(
          dump(Object.fromEntries(added), { lineWidth: -1, noRefs: true }),
          [token.trim()].filter(Boolean),
        )
      : undefined,
  };
}

/** The note that names a pool without a price is folded away, so the total says that it is not the whole. */
function priceOf(cost: Cost): CostView {
  const view = describeCost(cost);
  return cost.pools.some(({ each }) => each === undefined)
    ? { ...view, total: `At least ${view.total}` }
    : view;
}

/** A new cluster has an offer. A stored one only shows the choices that it amounts to. */
export function clusterViewOf(plan: ClusterPlan, draft: ClusterDraft, preparing: Preparing): ClusterView {
  const refusedCredential = plan.outcomes
    .map(({ lists, member }) => describeConnection(lists, member.current.account).refusedCredential)
    .find(Boolean);
  const common = {
    price: plan.cost && priceOf(plan.cost),
    problems: clusterProblemsOf(plan),
    refusedCredential,
  };
  if (plan.recipe) return { ...offeredView(plan, plan.recipe, draft, preparing), ...common };
  const choices = choicesOf(
    plan.cluster.spec,
    plan.outcomes.map(({ config }) => config),
  );
  const switches = SWITCHES.map(({ key, label }) => ({
    key,
    label,
    help: '',
    value: choices[key],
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
