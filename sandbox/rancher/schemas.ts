import type { DriverSchema } from '../driver';

export interface Field {
  type: string;
  default?: unknown;
  nullable?: boolean;
  create: boolean;
  update: boolean;
  dynamicField?: boolean;
}

export type Fields = Record<string, Field>;

/** The fields of each type, by schema id. */
export type Schemas = Record<string, Fields>;

export interface DriverInstall {
  schema: DriverSchema;
  /** The node driver names `apiToken` in its `privateCredentialFields` annotation. */
  privateToken: boolean;
  /** False before Rancher 2.4.0. */
  nullableLists: boolean;
}

const WRITABLE = { create: true, update: true };

function optional(type: string, names: string[], more: Partial<Field> = {}): Fields {
  return Object.fromEntries(names.map((name) => [name, { type, nullable: true, ...WRITABLE, ...more }]));
}

function driverFields({ schema, privateToken, nullableLists }: DriverInstall): Fields {
  return Object.fromEntries(
    Object.entries(schema).map(([name, field]) => [
      name,
      {
        ...field,
        ...WRITABLE,
        type: privateToken && name === 'apiToken' ? 'password' : field.type,
        nullable: nullableLists && field.type.startsWith('array'),
        dynamicField: true,
      },
    ]),
  );
}

const DIGITALOCEAN_CONFIG: Fields = {
  ...optional('string', ['accessToken', 'image', 'region', 'size', 'sshUser', 'tags'], { default: '' }),
  ...optional('boolean', ['backups', 'ipv6', 'monitoring', 'privateNetworking'], { default: false }),
};

const NODE_TEMPLATE: Fields = {
  ...optional('string', ['name', 'description', 'authCertificateAuthority', 'authKey']),
  ...optional('string', ['dockerVersion', 'engineInstallURL', 'engineStorageDriver']),
  ...optional('map[string]', ['annotations', 'labels', 'engineEnv', 'engineLabel', 'engineOpt']),
  ...optional('map[string]', ['logOpt', 'storageOpt']),
  ...optional('array[string]', ['engineInsecureRegistry', 'engineRegistryMirror']),
  ...optional('array[taint]', ['nodeTaints']),
  ...optional('reference[cloudCredential]', ['cloudCredentialId']),
  ...optional('boolean', ['useInternalIpAddress'], { default: true, update: false }),
  ...optional('string', ['driver', 'state', 'creatorId'], { create: false, update: false }),
  ...optional('hetznerconfig', ['hetznerConfig'], { dynamicField: true }),
  ...optional('digitaloceanconfig', ['digitaloceanConfig'], { dynamicField: true }),
};

/** From each driver's secret fields. Every active driver has a credential type, if only an empty one. */
export function credentialSchemas(secretsByDriver: Record<string, string[]>): Schemas {
  const schemas: Schemas = {};
  const cloudCredential = {
    ...optional('string', ['name', 'description']),
    ...optional('map[string]', ['annotations', 'labels']),
  };

  for (const [driver, secrets] of Object.entries(secretsByDriver)) {
    const type = `${driver}credentialconfig`;
    schemas[type] = optional('password', secrets, { nullable: false, default: '' });
    Object.assign(cloudCredential, optional(type, [`${driver}credentialConfig`]));
  }
  return { ...schemas, cloudCredential };
}

export function makeSchemas(install: DriverInstall): Schemas {
  const { privateToken } = install;

  return {
    nodeTemplate: NODE_TEMPLATE,
    taint: optional('string', ['key', 'value', 'effect', 'timeAdded']),
    hetznerconfig: driverFields(install),
    digitaloceanconfig: DIGITALOCEAN_CONFIG,
    ...credentialSchemas({ digitalocean: ['accessToken'], hetzner: privateToken ? ['apiToken'] : [] }),
  };
}
