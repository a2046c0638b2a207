import { sshKey } from '../../../sandbox/hetzner';

const [OPS_KEY, DEPLOY_KEY] = [sshKey(6001, 'ops').public_key, sshKey(6002, 'deploy').public_key];
const POOL = { engine: 'rke2' };

/** In the shape of `CASES`: values that the driver reads otherwise than a person would. */
export const SPELLING_CASES = [
  [{ networks: ['04001'], image: '', imageId: '+900001', waitOnError: '-1' }, []],
  [{ sshPort: '022' }, ['error value-invalid sshPort'], {}, { sshPort: '22' }],
  [{ sshPort: '022' }, ['warning value-invalid sshPort'], POOL, { sshPort: '22' }],
  [{ sshPort: '70000' }, ['warning value-invalid sshPort'], POOL],
  [{ waitOnError: '08' }, ['error value-invalid waitOnError'], {}, { waitOnError: '8' }],
  [{ image: '', imageId: '01002' }, []],
  [
    { image: '', imageId: '01002' },
    ['error value-invalid imageId'],
    { release: '4.1.2' },
    { imageId: '1002' },
  ],

  [{ networks: 'k8s-net' }, ['warning value-invalid networks'], {}, { networks: ['k8s-net'] }],
  [{ networks: 'k8s-net' }, ['error value-invalid networks'], POOL, { networks: [] }],
  [{ serverLocation: ['fsn1'] }, ['warning value-invalid serverLocation'], {}, { serverLocation: 'fsn1' }],

  [{ additionalKey: [`command="a b",no-pty ${OPS_KEY}`, `# mine\n${DEPLOY_KEY}`] }, []],
  [{ additionalKey: [`my old ${OPS_KEY}`] }, ['error key-malformed additionalKey']],
  [
    { additionalKey: [`${OPS_KEY}\r\n${DEPLOY_KEY}`] },
    ['error key-malformed additionalKey'],
    {},
    { additionalKey: [OPS_KEY, DEPLOY_KEY] },
  ],

  [{ serverLabel: ['a=z z', 'a=b'] }, ['warning label-malformed serverLabel']],
  [
    { serverLabel: ['a=z z', 'a=b'] },
    ['error label-malformed serverLabel', 'warning label-repeated serverLabel'],
    POOL,
  ],
  [{ userData: ' \n' }, ['error user-data-header userData'], POOL, { userData: '' }],
  [{ apiToken: ' padded' }, ['error token-rejected apiToken', 'warning token-in-pool apiToken'], POOL],
];
