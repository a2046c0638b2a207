<script setup lang="ts">
import { computed, defineAsyncComponent, ref, watch } from 'vue';
import type { ClusterSpec } from '../../../../core/pool/cluster';
import CapacityPreview from '../components/CapacityPreview.vue';
import type { Editing } from '../components/editing';
import type { PoolEntry } from '../host/pools';
import { usePool } from '../host/use-pool';

// Fetched beside this file but run after it, so Rancher's controls start up while Hetzner answers.
const PoolForm = defineAsyncComponent(
  () => import(/* webpackChunkName: "pool-form", webpackPreload: true */ '../components/PoolForm.vue'),
);

const NO_SCHEMA =
  'Rancher did not describe the Hetzner node driver. Check that it is active, then reload the page.';

defineOptions({ inheritAttrs: false });
const props = defineProps<{
  mode: string;
  credentialId?: string | null;
  cluster: { spec: ClusterSpec };
  machinePools: PoolEntry[];
  poolIndex: number;
  uuid: string;
  busy?: boolean;
}>();
const emit = defineEmits<{ validationChanged: [valid: boolean]; expandAdvanced: [] }>();

const { entry, session, view, opening, refresh } = usePool(props);
const hasFailed = ref(false);
void opening.then((isOpen) => (hasFailed.value = !isOpen));

const editing = computed<Editing>(() => ({
  mode: props.mode,
  disabled: props.mode === 'view' || props.busy,
  edit: (key, value) => session.value?.form.edit(key, value),
  repair: (problem) => session.value?.form.repair(problem),
}));

// The Dashboard takes a pool as valid until it hears otherwise.
watch(
  () => !view.value?.problems.some(({ blocks }) => blocks),
  (isValid) => emit('validationChanged', isValid),
);

function annotate(annotations: Record<string, string>): void {
  entry.pool.machineDeploymentAnnotations = { ...entry.pool.machineDeploymentAnnotations, ...annotations };
}

/** Runs on save. The Dashboard's own checks can re-enable its button, and it ignores a plain `false`. */
async function test(): Promise<{ errors: string[] }> {
  await opening;
  refresh();
  const blockers = session.value?.form.blockers ?? (entry.create ? [NO_SCHEMA] : []);
  return { errors: blockers.map((message) => `Pool ${entry.pool.name}: ${message}`) };
}

defineExpose({ test });
</script>

<template>
  <PoolForm
    v-if="session && view"
    :view="view"
    :editing="editing"
    :uuid="uuid"
    @retry="session.form.retry()"
    @undo="session.undo()"
    @expand-advanced="emit('expandAdvanced')"
  >
    <CapacityPreview v-if="view.capacity" :capacity="view.capacity" :editing="editing" @apply="annotate" />
  </PoolForm>
  <p v-else-if="hasFailed" class="text-error mt-20" role="alert">{{ NO_SCHEMA }}</p>
  <p v-else class="text-label mt-20" role="status"><i class="icon icon-spinner icon-spin" /> Loading…</p>
</template>
