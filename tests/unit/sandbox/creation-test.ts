import { module, test } from 'qunit';
import { writeReply } from '../../../sandbox/hetzner/writes';
import { trialProject } from '../../driver/trials/world';

const SOUND = { name: 'a', server_type: 'cx23', location: 'fsn1', image: 'ubuntu-24.04' };
const firewalls = (...ids) => ({ firewalls: ids.map((firewall) => ({ firewall })) });

function answerTo(project, change) {
  const { status, body }: any = writeReply(project, 'POST', 'servers', { ...SOUND, ...change });
  return body.error ? `${status} ${body.error.code}` : String(status);
}

module('sandbox: creating a server at the fake Hetzner', () => {
  test.each(
    'with',
    {
      'no address at all': [{ public_net: { enable_ipv4: false, enable_ipv6: false } }, '201'],
      'user data of 32 KiB': [{ user_data: 'a'.repeat(32768) }, '201'],
      'one byte more': [{ user_data: 'a'.repeat(32769) }, '422 invalid_input'],
      'a type that is not sold there': [{ location: 'ash' }, '422 invalid_input'],
      'a retired type': [{ server_type: 'cpx11' }, '422 invalid_input'],
      'no stock': [{ server_type: 'cx43' }, '412 resource_unavailable'],
      'an unknown type': [{ server_type: 'cx11' }, '404 not_found'],
      'an unknown key': [{ ssh_keys: ['gone'] }, '404 not_found'],
      'an unknown image': [{ image: 'gone' }, '422 invalid_input'],
      'an image of another architecture': [{ image: 2002 }, '422 invalid_input'],
      'a retired image': [{ image: 'debian-11' }, '422 invalid_input'],
      'too large a snapshot': [{ image: 900002 }, '422 service_error'],
      'an underscore in its name': [{ name: 'a_b' }, '422 invalid_input'],
      'a malformed label': [{ labels: { a: 'b c' } }, '422 invalid_input'],
      'a reserved label': [{ labels: { 'csi.hetzner.cloud/a': 'b' } }, '422 invalid_input'],
      'a network in another zone': [{ networks: [4003] }, '422 no_subnet_available'],
      'networks that overlap': [{ networks: [4001, 4005] }, '422 networks_overlap'],
      'four networks': [{ networks: [4001, 4002, 4006, 4008] }, '403 resource_limit_exceeded'],
      'six firewalls': [firewalls(5001, 5002, 5003, 5004, 5005, 5006), '403 resource_limit_exceeded'],
      'a firewall and no public address': [
        { ...firewalls(5001), public_net: { enable_ipv4: false, enable_ipv6: false } },
        '422 private_net_only_server',
      ],
      'a volume elsewhere': [{ volumes: [9003] }, '422 invalid_input'],
      'a primary IP of the other family': [{ public_net: { ipv4: 9504 } }, '412 primary_ip_version_mismatch'],
      'a primary IP elsewhere': [{ public_net: { ipv4: 9503 } }, '422 primary_ip_location_mismatch'],
      'a full placement group': [{ placement_group: 7002 }, '403 resource_limit_exceeded'],
    },
    (assert, [change, expected]) => {
      const project = trialProject();
      assert.deepEqual(
        [answerTo(project, change), project.servers.length],
        [expected, expected === '201' ? 1 : 0],
      );
    },
  );

  test('its name, volume and primary IP are taken until it is deleted', (assert) => {
    const project = trialProject();
    const [volume, address] = [{ volumes: [9001] }, { public_net: { ipv4: 9501 } }];
    answerTo(project, { ...volume, ...address });
    assert.deepEqual(
      [{}, { name: 'b', ...volume }, { name: 'b', ...address }].map((change) => answerTo(project, change)),
      ['409 uniqueness_error', '422 volume_already_attached', '422 primary_ip_assigned'],
    );
    writeReply(project, 'DELETE', `servers/${project.servers[0].id}`);
    assert.strictEqual(answerTo(project, { ...volume, ...address }), '201');
  });
});
