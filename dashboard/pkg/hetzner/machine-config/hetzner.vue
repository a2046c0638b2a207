<script setup lang="ts">
import { computed, watch } from 'vue';
import { ipStackOf, saveSummaryOf, type Problem } from '../../../../core/forms';
import { blocks, manifestOf, type Finding } from '../../../../core/planning';
import CapacityPreview from '../components/CapacityPreview.vue';
import ClusterPart from '../components/ClusterPart.vue';
import type { Editing } from '../components/editing';
import FormNotice from '../components/FormNotice.vue';
import PoolForm from '../components/PoolForm.vue';
import SaveStrip from '../components/SaveStrip.vue';
import type { PoolEntry } from '../host/adapter/pool-entries';
import { mergeInto } from '../host/controls';
import type { ClusterResource } from '../host/resources';
import { useClusterPage } from '../host/use-cluster-page';

defineOptions({ inheritAttrs: false });
const props = defineProps<{
  mode: string;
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
}>();

const page = useClusterPage(props);
const { open, failure, misfit } = page;
const entry = props.machinePools[props.poolIndex] as PoolEntry;
const id = page.entries.idOf(entry);
const view = computed(() => open.value?.viewOf(id));
const outcome = computed(() => open.value?.plan.outcomes.find(({ member }) => member.id === id));
const speaksForCluster = computed(() => page.forms[0] === props);

function applyRepair({ repair }: Problem): void {
  if (!repair?.specPatch) return repair && open.value?.session.repair(id, repair);
  const { spec } = props.cluster;
  const before = manifestOf(spec);
  mergeInto(spec, repair.specPatch);
  if (manifestOf(spec) !== before) page.editor.showManifest(manifestOf(spec));
}

// Where only Edit as YAML saves, nobody would be asked before a stored pool's nodes are replaced.
const isReadOnly = computed(
  () => outcome.value?.member.mode !== 'create' && (outcome.value?.member.mode !== 'edit' || Boolean(misfit)),
);
const editing = computed<Editing>(() => ({
  mode: props.mode,
  disabled: isReadOnly.value || props.busy,
  edit: (key, value) => open.value?.session.edit(id, key, value),
  repair: applyRepair,
}));

const summary = computed(() => {
  const own = speaksForCluster.value && props.mode !== 'view' && open.value && saveSummaryOf(open.value.plan);
  return own && misfit ? { ...own, blockers: [misfit] } : own;
});

// The Dashboard takes a pool as valid until it hears otherwise.
const isValid = computed(() => {
  const isOurs = ({ place }: Finding): boolean => place === id || (!place && speaksForCluster.value);
  return !failure.value && !misfit && !open.value?.plan.findings.filter(isOurs).some(blocks);
});
watch(isValid, () => emit('validationChanged', isValid.value), { immediate: true });

// Rancher 2.13 listens for the first event, and later ones for the other two.
watch(
  () => outcome.value && ipStackOf(outcome.value.config, props.cluster.spec),
  (stack, before) => {
    if (!stack || (stack === 'ipv4' && !before)) return;
    emit('update:hasIpv6', stack !== 'ipv4');
    emit('update:isIpv6', stack === 'ipv6');
    emit('update:isDualStack', stack === 'dual');
  },
  { immediate: true },
);

function annotate(annotations: Record<string, string>): void {
  entry.pool.machineDeploymentAnnotations = { ...entry.pool.machineDeploymentAnnotations, ...annotations };
}

/** Runs for each pool on Save and on Edit as YAML. The Dashboard's own checks can re-enable its button. */
function test(): { errors: string[] } {
  return { errors: speaksForCluster.value ? page.objections() : [] };
}
defineExpose({ test });
</script>

<template>
  <PoolForm
    v-if="open && view"
    :view="view"
    :editing="editing"
    :uuid="uuid"
    :pool-name="entry.pool.name"
    @retry="open.session.retry(id)"
    @refresh="open.session.refresh(id)"
    @undo="open.session.undo(id)"
    @expand-advanced="emit('expandAdvanced')"
  >
    <CapacityPreview v-if="view.capacity" :capacity="view.capacity" :editing="editing" @apply="annotate" />
    <ClusterPart v-if="speaksForCluster" :open="open" :misfit="misfit" :editing="editing" />
    <SaveStrip v-if="summary" :summary="summary" />
  </PoolForm>
  <FormNotice
    v-else-if="failure"
    color="error"
    action="Retry"
    role="alert"
    data-testid="hetzner-unread"
    @act="page.load()"
  >
    {{ failure }}
  </FormNotice>
  <p v-else class="text-label mt-20" role="status"><i class="icon icon-spinner icon-spin" /> Loading…</p>
</template>
