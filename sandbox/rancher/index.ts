export type { CredentialSeed } from './credentials';
export type { RancherFault } from './faults';
export { DEFAULT_UI_URL, startRancher } from './server';
export type { FakeRancher, RancherOptions } from './server';
export type { StoredTemplate, TemplateEdit, TemplateSeed, TemplateWrite } from './templates';
export { FRAME_NAME, FRAME_PATH } from './ui';
