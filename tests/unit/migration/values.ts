const AGENT = {
  appendTolerations: [{ key: 'a', operator: 'Exists', tolerationSeconds: 5 }],
  overrideResourceRequirements: { limits: { cpu: '1' } },
};
export const SAME = {
  localClusterAuthEndpoint: { fqdn: 'kube.example.com', caCerts: 'PEM' },
  defaultPodSecurityAdmissionConfigurationTemplateName: 'rancher-restricted',
  enableNetworkPolicy: true,
  defaultClusterRoleForProjectMembers: 'view',
  clusterAgentDeploymentCustomization: AGENT,
  fleetAgentDeploymentCustomization: AGENT,
};
export const NAMESPACE = '# ours\napiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n';
export const SECRET = '# theirs\n---#\nkind: Secret\nmetadata: {name: s, namespace: a}\ndata: {x: hunter2}\n';
export const DRAIN = {
  enabled: true,
  force: true,
  deleteEmptyDirData: true,
  gracePeriod: 30,
  timeout: 60,
  ignoreDaemonSets: false,
};
