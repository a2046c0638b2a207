import { isRancherLabel } from '../../core/labels/grammar';
import { MACHINE_CONFIG, type Stored } from '../input/stored';
import { note, type Note } from './note';

const KUBERNETES_LABEL = /(^|\.)(kubernetes|k8s)\.io\//;

/** The labels in Kubernetes' own namespaces that a kubelet may give its node. */
const KUBELET_LABELS = [
  /(^|\.)(kubelet|node)\.kubernetes\.io\//,
  /^kubernetes\.io\/(hostname|arch|os)$/,
  /^beta\.kubernetes\.io\/(instance-type|arch|os)$/,
  /^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/,
];

/** RKE1 labels a node through the API. RKE2 hands the labels to the kubelet, which is stricter. */
function objectionTo(key: string): string | undefined {
  if (isRancherLabel(key)) return "It is Rancher's own.";
  if (!KUBERNETES_LABEL.test(key) || KUBELET_LABELS.some((allowed) => allowed.test(key))) return undefined;
  return 'A kubelet does not start with it. Set it with kubectl once the node has joined.';
}

/** The template's part of an entry in a cluster's `machinePools`. Roles and size are not in a template. */
export function poolEntry({ labels, taints, credentialId }: Stored, name: string, notes: Note[]): object {
  const kept = Object.entries(labels).filter(([key]) => {
    const reason = objectionTo(key);
    if (reason) notes.push(note('dropped', `label ${key}: ${reason}`));
    return !reason;
  });
  return {
    name,
    machineConfigRef: { kind: MACHINE_CONFIG.kind, name },
    ...(credentialId && { cloudCredentialSecretName: credentialId }),
    ...(kept.length && { labels: Object.fromEntries(kept) }),
    ...(taints.length && { taints }),
  };
}
