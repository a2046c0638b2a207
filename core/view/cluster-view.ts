import { dump } from 'js-yaml';
import { maskTokensInFreeText } from '../common/tokens';
import { addressingOf } from '../driver/addressing';
import type { Config } from '../driver/config';
import { clusterRangesOf } from '../model/distribution';
import { nodeAddressOf } from '../model/node-address';
import type { ClusterSpec } from '../model/spec';
import { isComplete } from '../plan/cost';
import type { ClusterDraft } from '../plan/draft';
import type { ClusterPlan, Cost, Plan } from '../plan/plan';
import { additionsOf } from '../recipe';
import { readRanges } from '../recipe/administrators';
import { noteOnNewerKubernetes } from '../recipe/charts';
import { obstaclesOf } from '../recipe/offer';
import { choicesOf, type Choices, type Recipe } from '../recipe/recipe';
import { summaryOf, type ClusterSummary } from './cluster-summary';
import { describeConnection } from './connection';
import { describeCost, type CostView } from './cost';
import type { Problem } from './form-view';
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
  /** A new cluster's. */
  summary?: ClusterSummary;
  switches: Switch[];
  /** Stands below the switches. */
  explanation?: string;
  /** The cloud controller's token as typed, where one is asked for. */
  token?: string;
  /** Who may use SSH and the Kubernetes API, as typed. Absent where no firewall is created. */
  administrators?: { value: string; isFaulty: boolean };
  /** As YAML: what saving adds to the cluster's `rkeConfig`. */
  additions?: string;
  price?: CostView;
  problems: Problem[];
  /** As in a pool's `connection`, but told once. */
  refusedCredential?: string;
}

const SWITCHES: Pick<Switch, 'key' | 'label' | 'help'>[] = [
  {
    key: 'privateAddresses',
    label: 'Private network',
    help: 'Nodes and pods talk over it, not over the internet.',
  },
  { key: 'firewall', label: 'Firewall', help: 'It is for the pools that have none of their own.' },
  { key: 'spread', label: 'Spread etcd over hosts', help: 'The etcd pools share a placement group.' },
  {
    key: 'controller',
    label: 'Cloud controller and volumes',
    help: 'It can only be added now, and needs a token.',
  },
  {
    key: 'ingress',
    label: 'Load balancer for ingress',
    help: 'The controller creates one, which Hetzner bills.',
  },
  { key: 'proxyProtocol', label: 'PROXY protocol', help: "Ingress then sees each client's own address." },
];

const FIXED =
  'These are set when a cluster is created. Running nodes can change neither their address nor their provider, and a pool that you add follows the others.';

function offeredView(plan: ClusterPlan, recipe: Recipe, draft: ClusterDraft): Omit<ClusterView, 'problems'> {
  const { token = '', administrators = '', choices = recipe } = draft.recipe ?? {};
  const spec = draft.page?.spec ?? {};
  const obstacles = obstaclesOf(spec, choices);
  const added = Object.entries(additionsOf(spec, recipe)).filter(
    ([, value]) => Object.keys(value ?? {}).length > 0,
  );
  const hasFirewall = plan.resources.some(({ kind }) => kind === 'firewall');
  return {
    summary: summaryOf(plan, recipe),
    explanation: recipe.controller ? noteOnNewerKubernetes(spec) : undefined,
    switches: SWITCHES.map(({ key, label, help }) => ({
      key,
      label,
      help: obstacles[key] ?? help,
      value: recipe[key],
      isOffered: !obstacles[key],
    })),
    token: recipe.controller ? token : undefined,
    administrators: hasFirewall
      ? { value: administrators, isFaulty: Boolean(readRanges(administrators).fault) }
      : undefined,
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
  return isComplete(cost) ? view : { ...view, total: `At least ${view.total}` };
}

/** A new cluster has an offer. A stored one only shows the choices that it amounts to. */
export function clusterViewOf(plan: ClusterPlan, draft: ClusterDraft): ClusterView {
  const refusedCredential = plan.outcomes
    .map(({ lists, member }) => describeConnection(lists, member.current.account).refusedCredential)
    .find(Boolean);
  const common = {
    price: plan.cost && priceOf(plan.cost),
    problems: clusterProblemsOf(plan),
    refusedCredential,
  };
  if (plan.recipe) return { ...offeredView(plan, plan.recipe, draft), ...common };
  const choices: Partial<Choices> = choicesOf(
    plan.cluster.spec,
    plan.outcomes.map(({ config }) => config),
  );
  const switches = SWITCHES.filter(({ key }) => key in choices).map(({ key, label }) => ({
    key,
    label,
    help: '',
    value: choices[key] === true,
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
