import { watch, type ComponentInternalInstance, type WatchStopHandle } from 'vue';
import type { ClusterSpec } from '../../../../core/cluster/spec';
import { keptChartValues } from '../../../../core/recipe/chart-values';
import { addSettings, removeSettings, type Settings } from '../../../../core/recipe/settings';
import { extendChartValues } from './editor';
import { copyOf, type ClusterResource } from './pools';

type RkeConfig = NonNullable<ClusterSpec['rkeConfig']>;

export interface SpecSource {
  cluster: ClusterResource;
  stored?: ClusterSpec;
  /** Both are reactive. */
  settings(): Settings;
  isSaving(): boolean;
  additions(): RkeConfig | undefined;
}

/**
 * Writes the recipe into the Dashboard's cluster. Its settings go in at once, where Rancher's controls show them.
 * The rest goes in only for a save or for Edit as YAML, since Rancher's editors would overwrite it.
 */
export class SpecWriter {
  private readonly rebuild: (rkeConfig: RkeConfig) => void;
  private readonly stops: WatchStopHandle[];
  /** While a save is under way: the page's own values, for which the recipe's stand in. */
  private replaced: RkeConfig = {};

  constructor(
    private readonly source: SpecSource,
    editor: ComponentInternalInstance,
  ) {
    this.rebuild = extendChartValues(editor, (rkeConfig) => this.complete(rkeConfig));
    const { cluster } = source;
    this.stops = [
      watch(
        source.settings,
        (settings, before) => {
          removeSettings(cluster.spec, before);
          addSettings(cluster.spec, settings);
        },
        // The Dashboard first resets some of them for another distribution.
        { flush: 'post' },
      ),
      watch(source.isSaving, (isSaving) => isSaving || this.takeBack()),
    ];
  }

  /** The spec as the page has it, without the additions. Its own chart values are out of date until it is saved. */
  get spec(): ClusterSpec {
    const { spec } = this.source.cluster;
    const rebuilt: RkeConfig = {};
    this.rebuild(rebuilt);
    const rkeConfig = { ...spec.rkeConfig, ...this.replaced, ...rebuilt };
    return { ...spec, rkeConfig: { ...rkeConfig, chartValues: this.withStoredValues(rkeConfig) } };
  }

  close(): void {
    for (const stop of this.stops) stop();
  }

  private withStoredValues({ chartValues }: RkeConfig): RkeConfig['chartValues'] {
    const { stored, cluster } = this.source;
    return stored ? keptChartValues(stored, cluster.spec.kubernetesVersion, chartValues) : chartValues;
  }

  private complete(rkeConfig: RkeConfig): void {
    const additions = copyOf(this.source.additions() ?? {});
    if (rkeConfig === this.source.cluster.spec.rkeConfig && !this.source.stored) {
      const { additionalManifest, machineSelectorFiles } = { ...rkeConfig, ...this.replaced };
      this.replaced = { additionalManifest, machineSelectorFiles };
    }
    Object.assign(rkeConfig, { chartValues: this.withStoredValues(rkeConfig) }, additions);
  }

  /** After a failed save, so that the next one starts from the page's own values again. */
  private takeBack(): void {
    const { id, spec } = this.source.cluster;
    if (id) return;
    Object.assign(spec.rkeConfig ?? {}, this.replaced);
    this.replaced = {};
  }
}
