import type { Host, Plugin } from '../entry';

interface Template {
  spec?: { template?: { spec?: { serverLocation?: string; serverType?: string } } };
}

/** A pool's heading takes provider, location and type from its machine template's model. */
export function addPoolHeadings(plugin: Plugin, { store }: Host): void {
  plugin.register('models', 'rke-machine.cattle.io.hetznermachinetemplate', () => {
    // The Dashboard's own class: importing it would put much of the Dashboard into the entry script.
    const Base = store.getters['management/classify']<Template>({
      type: 'rke-machine.cattle.io.machinetemplate',
    });
    return {
      default: class extends Base {
        get provider(): string {
          return 'hetzner';
        }

        get providerLocation(): string | undefined {
          return this.spec?.template?.spec?.serverLocation;
        }

        get providerSize(): string | undefined {
          return this.spec?.template?.spec?.serverType;
        }
      },
    };
  });
}
