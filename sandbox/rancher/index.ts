export type { CredentialSeed } from './credentials';
export { DEFAULT_UI_URL, startRancher } from './server';
export type { FakeRancher, RancherOptions } from './server';
export type { StoredTemplate, TemplateSeed, TemplateWrite } from './templates';
export { FRAME_NAME, FRAME_PATH } from './ui';
