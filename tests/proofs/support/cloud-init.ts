import { NAMESPACES } from '../../support/needs';
import { runSealed } from './sealed';

export const CLOUD_INIT = [NAMESPACES, 'dash', 'cloud-init-schema'];

/** What `cloud-init schema` says of a server's user data. */
export function judgeByCloudInit(userData: string) {
  // Later releases look for a datasource even to check a file. This leaves them none to try.
  const { status, stdout, stderr } = runSealed(
    `mkdir /etc/cloud; echo 'datasource_list: [None]' > /etc/cloud/cloud.cfg
    cat > user-data
    cloud-init-schema --config-file user-data`,
    userData,
  );
  return { status, output: stdout + stderr };
}
