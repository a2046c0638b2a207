import { hasSameEffect, isSameData, keysOf, type Config } from '../../core/driver/config';
import type { TemplateSession } from '../../core/session/template-session';
import type { Write } from '.';
import { bodyWith, templateOf, type GlobalStore, type NodeTemplate } from '../host/rancher';

interface Attempt {
  name: NodeTemplate['name'];
  config: Config;
  body: object;
  /** The ids of the templates that were there before it. */
  others: NodeTemplate['id'][];
}

function cameFrom({ name, config, others }: Attempt, template: NodeTemplate): boolean {
  const stored = templateOf(template).config;
  // Rancher may hide the token.
  const isAsSent = keysOf(config).every(
    (key) => key === 'apiToken' || hasSameEffect(config[key], stored[key]),
  );
  return template.name === name && !others.includes(template.id) && isAsSent;
}

/** Names need not be unique, so repeating a POST whose reply was lost would make a second template. */
export class Creation implements Write {
  private attempt?: Attempt;
  private created?: NodeTemplate;

  constructor(
    private readonly session: TemplateSession,
    private readonly model: NodeTemplate,
    private readonly rancher: GlobalStore,
  ) {}

  async lookFirst(): Promise<string | undefined> {
    const { attempt } = this;
    if (!attempt) return undefined;
    const all = await this.rancher.findAll('nodetemplate', { forceReload: true });
    this.created = all.toArray().find((template) => cameFrom(attempt, template));
    if (!this.created || isSameData(attempt.body, this.body)) return undefined;

    this.attempt = undefined;
    this.created = undefined;
    return `Rancher did create "${attempt.name}" on the last try, without your changes since. Cancel and edit that template, or save again to create a second one.`;
  }

  request(): object {
    const { body, created } = this;
    // The store takes any reply as that of the POST, so the page that opened the dialog gets its template.
    if (created && isSameData(this.attempt?.body, body)) {
      return { method: 'GET', url: created.links?.self, data: null };
    }
    const known = this.rancher.all('nodetemplate').toArray();
    const others = known.map(({ id }) => id);
    this.attempt = { name: this.model.name, config: this.session.payload, body, others };
    return { data: body };
  }

  private get body(): object {
    return bodyWith(this.model, this.session.payload);
  }
}
