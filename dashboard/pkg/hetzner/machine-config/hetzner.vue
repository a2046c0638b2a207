<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { isSameData } from '../../../../core/driver/config';
import { ipStackOf } from '../../../../core/form/cluster-view';
import type { Problem } from '../../../../core/form/view';
import CapacityPreview from '../components/CapacityPreview.vue';
import ClusterPart from '../components/ClusterPart.vue';
import type { Editing } from '../components/editing';
import PoolForm from '../components/PoolForm.vue';
import SaveStrip from '../components/SaveStrip.vue';
import { beforeSave } from '../host/before-save';
import { mergeInto, type ClusterResource, type PoolEntry } from '../host/pools';
import { useHostStore } from '../host/store';
import { useClusterPage } from '../host/use-cluster-page';

const NO_SCHEMA =
  'Rancher did not describe the Hetzner node driver. Check that it is active, then reload the page.';

defineOptions({ inheritAttrs: false });
const props = defineProps<{
  mode: string;
  credentialId?: string | null;
  cluster: ClusterResource;
  machinePools: PoolEntry[];
  poolIndex: number;
  uuid: string;
  busy?: boolean;
}>();
const emit = defineEmits<{
  validationChanged: [valid: boolean];
  expandAdvanced: [];
  'update:hasIpv6': [boolean];
  'update:isIpv6': [boolean];
  'update:isDualStack': [boolean];
  error: [fieldsByPool: Record<string, string[]>];
}>();

const store = useHostStore();
const page = useClusterPage(props);
const entry = props.machinePools[props.poolIndex] as PoolEntry;
const view = computed(() => page.viewOf(entry));
const speaksForCluster = computed(() => page.forms[0] === props);
const hasFailed = ref(false);
void page.opening.then((isOpen) => (hasFailed.value = !isOpen));

function applyRepair({ repair }: Problem): void {
  if (repair?.specPatch) mergeInto(props.cluster.spec, repair.specPatch);
  else if (repair) page.session?.repair(entry.id, repair);
}

const isReadOnly = computed(() => view.value && page.session?.resultOf(entry.id)?.member.mode === 'view');
const editing = computed<Editing>(() => ({
  mode: props.mode,
  disabled: isReadOnly.value || props.busy,
  edit: (key, value) => page.session?.edit(entry.id, key, value),
  repair: applyRepair,
}));

// The Dashboard takes a pool as valid until it hears otherwise.
const clusterView = computed(() => (speaksForCluster.value ? page.view : undefined));
const isValid = computed(
  () =>
    ![...(view.value?.problems ?? []), ...(clusterView.value?.problems ?? [])].some(({ blocks }) => blocks),
);
watch(isValid, () => emit('validationChanged', isValid.value), { immediate: true });

// Rancher 2.13 listens for the first event, and later ones for the other two.
watch(
  () => view.value && ipStackOf(entry.config ?? {}, props.cluster.spec),
  (stack, before) => {
    if (!stack || (stack === 'ipv4' && !before)) return;
    emit('update:hasIpv6', stack !== 'ipv4');
    emit('update:isIpv6', stack === 'ipv6');
    emit('update:isDualStack', stack === 'dual');
  },
  { immediate: true },
);

/** What `test` last had the Dashboard put into its red banners. */
let refusal: string[] = [];
watch(
  () => speaksForCluster.value && page.summary,
  (summary) => {
    if (!summary || !refusal.length || isSameData(summary.blockers, refusal)) return;
    refusal = [];
    emit('error', {});
  },
);

function annotate(annotations: Record<string, string>): void {
  entry.pool.machineDeploymentAnnotations = { ...entry.pool.machineDeploymentAnnotations, ...annotations };
}

/**
 * Runs for each pool on Save and on Edit as YAML. The Dashboard's own checks can re-enable its button, and it
 * ignores a plain `false`.
 */
async function test(): Promise<{ errors: string[] }> {
  await page.opening;
  if (!page.session) return { errors: entry.create ? [`Pool ${entry.pool.name}: ${NO_SCHEMA}`] : [] };
  if (!speaksForCluster.value) return { errors: [] };
  refusal = await beforeSave(page, page.session, store);
  return { errors: refusal };
}

defineExpose({ test });
</script>

<template>
  <PoolForm
    v-if="view"
    :view="view"
    :editing="editing"
    :uuid="uuid"
    :pool-name="entry.pool.name"
    @retry="page.session?.retry(entry.id)"
    @refresh="page.session?.refresh(entry.id)"
    @undo="page.session?.undo(entry.id)"
    @expand-advanced="emit('expandAdvanced')"
  >
    <CapacityPreview v-if="view.capacity" :capacity="view.capacity" :editing="editing" @apply="annotate" />
    <ClusterPart
      v-if="clusterView && page.session"
      :view="clusterView"
      :session="page.session"
      :editing="editing"
    />
    <SaveStrip v-if="speaksForCluster && page.summary && mode !== 'view'" :summary="page.summary" />
  </PoolForm>
  <p v-else-if="hasFailed" class="text-error mt-20" role="alert">{{ NO_SCHEMA }}</p>
  <p v-else class="text-label mt-20" role="status"><i class="icon icon-spinner icon-spin" /> Loading…</p>
</template>
