// The parts of untyped packages that the stand-in uses.

declare module '@ember/component/text-field' {
  const TextField: { reopen(members: object): void };
  export default TextField;
}

declare module 'ui/config/environment' {
  const config: { modulePrefix: string; demoToken: string };
  export default config;
}

declare module '@rancher/ember-api-store/initializers/store' {
  export default function initializer(serviceName: string): (application: unknown) => void;
}

declare module '@rancher/ember-api-store/models/resource' {
  import EmberObject from '@ember/object';

  export default class Resource extends EmberObject {
    id?: string;
    name?: string;
    allKeys(): string[];
    clone(): this;
    save(options?: object): Promise<this>;
    /** Also trims every string of the record. */
    validationErrors(): string[];
  }
}

declare module '@rancher/ember-api-store/services/store' {
  import Service from '@ember/service';
  import type Resource from '@rancher/ember-api-store/models/resource';

  interface LiveList<T> {
    toArray(): T[];
  }

  export default class Store extends Service {
    baseUrl: string;
    all<T extends Resource>(type: string): LiveList<T>;
    findAll<T extends Resource>(type: string): Promise<LiveList<T>>;
    getById(type: string, id: string): Resource | undefined;
    createRecord<T extends Resource>(data: { type: string }): T;
    rawRequest<T>(options: { url: string }): Promise<{ body: T }>;
    resetType(type: string): void;
    protected _bulkAdd(type: string, records: object[]): void;
  }
}
