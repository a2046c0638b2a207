import { TOKEN } from '../../../sandbox';
import type { TemplateSeed } from '../../../sandbox/rancher';
import fixture from '../../fixtures/stored-templates.json';
import type { TabOptions } from './tab';

interface StoredShape extends TemplateSeed {
  installedDriverVersion: string;
  nodeDriverAnnotations?: Record<string, string>;
}

export const STORED_TEMPLATES = fixture.templates as unknown as StoredShape[];

/** The options for a Rancher that holds this fixture template, with the driver and credential it needs. */
export function holding(templateName: string): TabOptions {
  const found = STORED_TEMPLATES.find(({ name }) => name === templateName);
  if (!found) throw new Error(`No stored template is called "${templateName}"`);
  const { name, labels, hetznerConfig, cloudCredentialId } = found;

  return {
    driver: found.installedDriverVersion,
    privateToken: found.nodeDriverAnnotations?.privateCredentialFields === 'apiToken',
    credentials: cloudCredentialId ? [{ id: cloudCredentialId, name: 'production', token: TOKEN }] : [],
    templates: [{ name, labels, hetznerConfig, ...(cloudCredentialId && { cloudCredentialId }) }],
  };
}

/** The options for a Rancher that holds one sound template, called "workers", with these changes. */
export function withTemplate(config = {}, labels = {}, fields = {}): TabOptions {
  const sound = { apiToken: TOKEN, serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };
  return { templates: [{ name: 'workers', labels, ...fields, hetznerConfig: { ...sound, ...config } }] };
}
