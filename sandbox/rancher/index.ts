export { startRancher } from './server';
export type { FakeRancher, RancherOptions } from './server';
export type { TemplateSeed, TemplateWrite } from './templates';
export { FRAME_NAME, FRAME_PATH } from './ui';
