import { shellWord } from '../../core/facts';
import { DRIVER_NAME } from '../../core/planning';

/** Rancher creates this namespace, and loads extensions from no other. */
export const EXTENSION_NAMESPACE = 'cattle-ui-plugin-system';

/** Not `hetzner`, which a repository of Hetzner's own charts is likely to be called. */
const REPOSITORY_NAME = 'ui-driver-hetzner';

/** Lists the site's charts on Rancher's Extensions page. It installs nothing. */
export function clusterRepo(baseUrl: string): object {
  return {
    apiVersion: 'catalog.cattle.io/v1',
    kind: 'ClusterRepo',
    metadata: { name: REPOSITORY_NAME },
    spec: { url: baseUrl },
  };
}

/**
 * Installs the extension as the Extensions page does. That page finds the release by the chart's name, and the
 * repository with its updates by the label.
 */
export function helmInstall(baseUrl: string, release: string): string {
  return [
    `helm install ${DRIVER_NAME} ${DRIVER_NAME} --repo ${shellWord(baseUrl)} --version ${release}`,
    `--namespace ${EXTENSION_NAMESPACE}`,
    `--labels catalog.cattle.io/cluster-repo-name=${REPOSITORY_NAME}`,
  ].join(' \\\n  ');
}
