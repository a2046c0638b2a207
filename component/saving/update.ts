import { hasSameEffect } from '../../core/driver/config';
import { isNews, type TemplateSession } from '../../core/session/template-session';
import type { Write } from '.';
import { Ember } from '../host/ember';
import { bodyWith, schemaFields, templateOf, type GlobalStore, type NodeTemplate } from '../host/rancher';

const SESSION_FIELDS = ['hetznerConfig', 'labels', 'cloudCredentialId'];
const TITLES: Record<string, string> = { name: 'Name', description: 'Description', nodeTaints: 'Taints' };

/** Where Rancher's own editors show a field, if they do. */
function titleOf(field: string): string | undefined {
  return /^engine|Opt$/.test(field) ? 'Engine Options' : TITLES[field];
}

/** Rancher's editors turn an absent map into an empty one, and keep no order of keys. */
function comparable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(comparable);
  if (!value || typeof value !== 'object') return value;
  return Object.entries(value)
    .filter(([, entry]) => entry !== null)
    .sort();
}

/** A PUT has no version to be refused by, and carries the whole model, so it must start from the latest copy. */
export class Update implements Write {
  private opened: Record<string, unknown>;

  constructor(
    private readonly session: TemplateSession,
    private readonly model: NodeTemplate,
    private readonly rancher: GlobalStore,
    private readonly onNews: (news: string[]) => void,
  ) {
    this.opened = model.serialize();
  }

  async lookFirst(): Promise<string | undefined> {
    const newer = await this.rancher.find('nodetemplate', this.model.id ?? '', { forceReload: true });
    const news = [...new Set([...this.session.moveOn(templateOf(newer)), ...this.moveOn(newer.serialize())])];
    if (!news.length) return undefined;
    this.onNews(news);
    return `Nothing was saved yet, because the stored template has changed: ${news.join(', ')}. The form now shows it with your changes on top. Check it, and save again.`;
  }

  request(): object {
    return { data: bodyWith(this.model, this.session.payload) };
  }

  /** Does for Rancher's own fields what the session does for ours. A field that both changed keeps the user's value. */
  private moveOn(newer: Record<string, unknown>): string[] {
    const shown = this.model.serialize();
    const news: string[] = [];
    for (const field of Object.keys(schemaFields(this.rancher, 'nodetemplate'))) {
      const [before, ours, theirs] = [this.opened, shown, newer].map((copy) => comparable(copy[field]));
      if (SESSION_FIELDS.includes(field) || !isNews(before, ours, theirs)) continue;
      if (hasSameEffect(before, ours)) Ember.set(this.model, field, newer[field]);
      const title = titleOf(field);
      if (title) news.push(title);
    }
    this.opened = newer;
    return news;
  }
}
