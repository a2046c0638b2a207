import Store from '@rancher/ember-api-store/services/store';

export default class GlobalStore extends Store {
  override baseUrl = '/v3';

  async loadSchemas(): Promise<void> {
    const { body } = await this.rawRequest<{ data: object[] }>({ url: 'schemas' });
    this.resetType('schema');
    this._bulkAdd('schema', body.data);
  }

  /** Settings and preferences are both lists of names with values. */
  async loadValues(type: 'setting' | 'preference'): Promise<Record<string, string>> {
    const { body } = await this.rawRequest<{ data: { name: string; value: string }[] }>({ url: `${type}s` });
    return Object.fromEntries(body.data.map(({ name, value }) => [name, value]));
  }
}
