import { hasSameEffect, keysOf } from '../../core/facts';
import type { Change } from '../../core/forms';
import type { Write } from '../../core/planning';
import { templateOf, type GlobalStore, type NodeTemplate } from '../host/rancher';
import type { Destination } from './destination';

/** Names need not be unique, so a template is known for ours by its name, its config, and not having been there before. */
export class Creation implements Destination {
  created?: NodeTemplate;
  private attempt?: { name: NodeTemplate['name']; others: NodeTemplate['id'][] };

  constructor(
    private readonly model: NodeTemplate,
    private readonly rancher: GlobalStore,
  ) {}

  async read(): Promise<Change[]> {
    return [];
  }

  beforeWrite(): void {
    const known = this.rancher.all('nodetemplate').toArray();
    this.attempt = { name: this.model.name, others: known.map(({ id }) => id) };
  }

  async holds(write: Write): Promise<boolean> {
    const { attempt } = this;
    if (!attempt || !('values' in write)) return false;
    const isAsSent = (template: NodeTemplate): boolean => {
      const { config } = templateOf(template);
      // Rancher may hide the token.
      return keysOf(write.values).every(
        (key) => key === 'apiToken' || hasSameEffect(write.values[key], config[key]),
      );
    };
    const all = await this.rancher.findAll('nodetemplate', { forceReload: true });
    this.created = all
      .toArray()
      .find((each) => each.name === attempt.name && !attempt.others.includes(each.id) && isAsSent(each));
    return this.created !== undefined;
  }
}
