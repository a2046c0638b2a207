import { module, test } from 'qunit';
import { withoutSecrets } from '../../../core/migration/secrets';

const TOKEN = 'Zq7'.padEnd(64, 'aB3');

module('secrets in free text', () => {
  test.each(
    'are replaced, and nothing around them',
    [
      'https://<user:p@ss>@example.com/a@b',
      'password: <two words>\nuser: a',
      `passwd: '<$6$rounds=4096$abc>'`,
      '{"apiKey":"<abc>","b":1}',
      '{ client_secret: <abc>, b: 1 }',
      'export DB_PASS=<abc> B=1',
      'tailscale up --authkey <abc> --ssh',
      'tailscale up --auth-key="<a b>"',
      `curl -H 'Authorization: Bearer <abc>'`,
      '- name: DB_PASSWORD\n  value: <abc>\n- name: B\n  value: c',
      'token: |\n  <one\n  two>\nnext: 1',
      'chpasswd:\n  list: |\n    <root:abc>\n  expire: false',
      'echo "root:<abc>" | chpasswd',
      '  -----BEGIN OPENSSH PRIVATE KEY-----\n  <abc\n  def=>\n  -----END OPENSSH PRIVATE KEY-----',
      `login <${TOKEN}> now`,
      `<${TOKEN}>`,
    ],
    (assert, marked) => {
      assert.strictEqual(withoutSecrets(marked.replace(/[<>]/g, '')), marked.replace(/<[^]*>/, 'REDACTED'));
    },
  );

  test.each(
    'are not seen in',
    [
      'lock_passwd: false',
      'automountServiceAccountToken: true',
      'secret:\n  secretName: hcloud',
      'secretKeyRef: { name: hcloud, key: token }',
      'secret: { name: a }',
      'TOKEN=$(cat /a) PASSWORD="${B}"',
      'docker login --password-stdin',
      'https://example.com/a@b',
      `image: a@sha256:${'ab12'.repeat(16)}`,
      `-----BEGIN CERTIFICATE-----\n    ${TOKEN}\n${TOKEN}\n-----END CERTIFICATE-----`,
    ],
    (assert, text) => assert.strictEqual(withoutSecrets(text), text),
  );
});
