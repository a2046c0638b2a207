import { expect } from '@playwright/test';
import type { TemplateSeed } from '../../../sandbox/rancher';
import type { Tab } from './tab';

/** Fills in every section of a new template, in any release's form, and resolves to what Rancher stored. */
export async function saveFullTemplate(tab: Tab): Promise<TemplateSeed> {
  const { form } = tab;
  await form.start();
  for (const title of ['Cloud-init', 'Advanced', 'Server Labels']) await form.openSection(title);
  await form.pick('image', 'node-base');
  await form.pick('networks', 'storage-net');
  await form.pick('networks', 'k8s-net');
  await form.pick('additionalKey', 'ops');
  await form.part('userData').fill('#cloud-config\nhostname: a');
  await form.part('sshPort').fill('2222');
  await form.part('disablePublicIpv6').check();
  await form.addRow('serverLabel', 'tier=db');
  await tab.labels.add('lb', 'ingress');
  const write = await tab.save();
  if (!write) throw new Error(`The template was not saved: ${await tab.errors()}`);

  const { name, labels, hetznerConfig } = write.stored;
  expect(hetznerConfig).toMatchObject({ serverLabel: ['tier=db', 'lb=ingress'] });
  return { name, labels, hetznerConfig } as TemplateSeed;
}
