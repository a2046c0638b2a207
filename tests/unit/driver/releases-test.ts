import fc from 'fast-check';
import { module, test } from 'qunit';
import { argumentsOf } from '../../../core/driver/flags';
import { RELEASES } from '../../../core/driver/releases';
import { schemaOf } from '../../../core/driver/schema';
import { TOKEN } from '../../../sandbox/hetzner';
import { codesOf, openTemplate } from '../support/forms';
import { act, actions } from '../support/generated';
import { arrival } from '../support/hetzner';
import { holds } from '../support/properties';

/** Why the driver would refuse a stored config: its flag handling, restated apart from the checks. */
function refusal(release, config) {
  const from = (since) => RELEASES.indexOf(release) >= RELEASES.indexOf(since);
  const isSet = (key) => [config[key] || []].flat().length > 0;
  const id = config.imageId !== '0' && config.imageId;
  const defaultImage = from('4.0.0') ? 'ubuntu-20.04' : from('2.0.0') ? 'ubuntu-18.04' : 'ubuntu-16.04';
  const [no4, no6] = [4, 6].map((family) => config.disablePublic || config[`disablePublicIpv${family}`]);
  const usesPrivate = config.usePrivateNetwork || config.disablePublic;
  const integers = ['imageId', 'sshPort', 'waitOnError', 'waitOnPolling', 'waitForRunningTimeout'];
  const rules = {
    'undefined flag': Object.keys(config).some((key) => isSet(key) && !schemaOf(release)[key]),
    'misnamed flag': ['onError', 'disablePublic4', 'disablePublic6'].some(isSet),
    'no integer': integers.some((key) => isSet(key) && !/^\d+$/.test(config[key])),
    'label without =': [...(config.serverLabel ?? []), ...(config.keyLabel ?? [])].some(
      (entry) => !entry.includes('='),
    ),
    'image and id': id && config.image && config.image !== defaultImage,
    'architecture and id': id && config.imageArch,
    'group and auto-spread': config.placementGroup && config.autoSpread,
    'no address': no4 && no6 && !usesPrivate,
    'primary IP of a disabled family': (no4 && config.primaryIpv4) || (no6 && config.primaryIpv6),
    'no network': usesPrivate && !isSet('networks'),
    'no token': !config.apiToken,
  };
  return Object.keys(rules).find((name) => rules[name]);
}

module('whatever the form can save suits the installed driver', () => {
  async function create(release) {
    const template = await openTemplate({ release });
    template.session.typeToken(TOKEN);
    template.session.connect();
    await arrival();
    return template;
  }

  for (const release of RELEASES.filter((name) => !['3.11.0', '3.12.0'].includes(name))) {
    test(`driver ${release}`, async (assert) => {
      let saved = 0;
      const property = fc.asyncProperty(fc.array(actions, { maxLength: 6 }), async (steps) => {
        const { session, save } = await create(release);
        for (const step of steps) act(session, step);
        if (session.summary.blockers.length) return;
        saved++;
        const stored = save();
        if (refusal(release, stored)) throw new Error(refusal(release, stored));
        assert.deepEqual(
          argumentsOf(stored, 'rke1'),
          argumentsOf(session.plan.template.config, 'rke1'),
          'as previewed',
        );
      });
      await holds(assert, property, 40);
      assert.true(saved >= 10, `${saved} templates were saved`);
    });
  }

  test.each('a new template is refused under driver', ['3.11.0', '3.12.0'], async (assert, release) => {
    const { session, save } = await create(release);
    assert.strictEqual(refusal(release, save()), 'misnamed flag');
    assert.deepEqual(session.summary.blockers, [
      'Rancher turns Pause After an Error (old flag) into --hetzner-on-error, which the driver does not define, so every node fails. Install driver 5.0.2.',
    ]);
  });

  test('up to 3.8.0 a snapshot warns that Rancher fills the image name back in', async (assert) => {
    for (const [release, image] of [
      ['3.8.0', 'ubuntu-18.04'],
      ['3.8.1', ''],
    ]) {
      const { session, save } = await create(release);
      session.edit('image', '900001');
      assert.strictEqual(codesOf(session).includes('image-leftover'), image !== '');
      assert.propContains(save(), { image, imageId: '900001' });
    }
  });
});
