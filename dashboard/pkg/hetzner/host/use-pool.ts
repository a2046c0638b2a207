import { computed, onBeforeUnmount, shallowRef, toRaw, watch, type Ref } from 'vue';
import { PoolSession, type PoolView } from '../../../../core/pool/session';
import { sharedCatalogue } from './hetzner';
import { copyOf, serializeSurroundings, type PoolEntry, type PoolProps } from './pools';
import { loadInstallation, loadSchema, useHostStore, type HostStore } from './store';

/** Older Dashboards mount a pool's form afresh when an earlier pool is removed. */
const sessions = new WeakMap<PoolEntry, PoolSession>();

export interface OpenPool {
  entry: PoolEntry;
  /** Both are undefined until Rancher has described the driver. */
  session: Ref<PoolSession | undefined>;
  view: Ref<PoolView | undefined>;
  /** Resolves to false if Rancher could not describe the driver. */
  opening: Promise<boolean>;
  /** Brings the view and the config up to date with lists that have only just arrived. */
  refresh(): void;
}

async function createSession(
  store: HostStore,
  entry: PoolEntry,
  surroundings: Ref<string>,
): Promise<PoolSession> {
  const [schema, installation] = await Promise.all([loadSchema(store), loadInstallation(store)]);
  return new PoolSession({
    schema,
    installation,
    stored: copyOf(entry.config ?? {}, Object.keys(schema)),
    isNew: entry.create,
    surroundings: JSON.parse(surroundings.value),
  });
}

/** Ties a pool's session to the Dashboard: its props flow in, and the changed keys flow into its config. */
export function usePool(props: PoolProps): OpenPool {
  const store = useHostStore();
  const entry = props.machinePools[props.poolIndex] as PoolEntry;
  const session = shallowRef<PoolSession>();
  const view = shallowRef<PoolView>();
  const surroundings = computed(() => serializeSurroundings(props, entry));
  const credentialId = computed(() => entry.pool.cloudCredentialSecretName || props.credentialId || '');
  const catalogue = computed(() =>
    credentialId.value ? sharedCatalogue(toRaw(props.cluster), credentialId.value) : undefined,
  );
  let isMounted = true;
  let frame: number | undefined;

  function write(): void {
    if (entry.config && props.mode !== 'view') session.value?.writeTo(entry.config);
  }

  function refresh(): void {
    if (frame) cancelAnimationFrame(frame);
    frame = undefined;
    if (!isMounted) return;
    view.value = session.value?.view;
    write();
  }

  function connect(): void {
    session.value?.connect(credentialId.value, catalogue.value);
  }

  async function open(): Promise<void> {
    // Hetzner's lists need not wait for Rancher's schema.
    void catalogue.value?.load();
    // Even a session that exists is awaited, so that the form which showed it last has let go of it.
    const opened = await (sessions.get(toRaw(entry)) ?? createSession(store, entry, surroundings));
    if (!isMounted) return;
    sessions.set(toRaw(entry), (session.value = opened));
    opened.update(JSON.parse(surroundings.value));
    opened.form.subscribe((cause) => {
      // Lists arrive in bursts, and rendering each would hold up those that make the form usable.
      if (cause === 'catalogue') frame ??= requestAnimationFrame(refresh);
      else refresh();
    });
    connect();
  }

  watch(catalogue, connect);
  watch(surroundings, (text) => session.value?.update(JSON.parse(text)));
  // Just before saving, Rancher 2.10 replaces the config by a merge with the stored one, item by item,
  // which brings back entries that were removed from a list. This runs between that merge and the request.
  watch(() => entry.config, write, { flush: 'sync' });
  onBeforeUnmount(() => {
    isMounted = false;
    session.value?.form.dispose();
  });

  const opening = open().then(
    () => true,
    (error: unknown) => {
      console.error(error);
      return false;
    },
  );
  return { entry, session, view, opening, refresh };
}
