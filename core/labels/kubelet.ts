const KUBERNETES_NAMESPACE = /(^|\.)(kubernetes|k8s)\.io\//;

/** The labels in Kubernetes' own namespaces that a kubelet may give its node. */
const KUBELET_LABELS = [
  /(^|\.)(kubelet|node)\.kubernetes\.io\//,
  /^kubernetes\.io\/(hostname|arch|os)$/,
  /^beta\.kubernetes\.io\/(instance-type|arch|os)$/,
  /^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/,
];

/** RKE1 labels a node through the API. RKE2 and K3s hand the labels to the kubelet, which exits on these. */
export function stopsKubelet(key: string): boolean {
  return KUBERNETES_NAMESPACE.test(key) && !KUBELET_LABELS.some((allowed) => allowed.test(key));
}
