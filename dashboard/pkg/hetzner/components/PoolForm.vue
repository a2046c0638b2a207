<script setup lang="ts">
import { computed, watch } from 'vue';
import type { Section, SectionId } from '../../../../core/form/view';
import type { PoolView } from '../../../../core/pool/session';
import type { Editing } from './editing';
import FormNotice from './FormNotice.vue';
import FormSection from './FormSection.vue';
import LabelPreview from './LabelPreview.vue';
import PoolReview from './PoolReview.vue';
import ProblemList from './ProblemList.vue';
import ReplacementNotice from './ReplacementNotice.vue';

const ADVANCED: SectionId[] = ['cloudInit', 'advanced'];

const props = defineProps<{ view: PoolView; editing: Editing; uuid: string }>();
const emit = defineEmits<{ retry: []; undo: []; expandAdvanced: [] }>();

const isAdvanced = ({ id }: Section): boolean => ADVANCED.includes(id);
const basic = computed(() => props.view.sections.filter((section) => !isAdvanced(section)));
const advanced = computed(() => props.view.sections.filter(isAdvanced));

const labelProblems = computed(() => props.view.otherProblems.filter(({ field }) => field === 'labels'));
/** A rejected credential is told once, where it can be retried. */
const generalProblems = computed(() =>
  props.view.otherProblems.filter(
    ({ field, message }) => field !== 'labels' && !props.view.connection.failures.includes(message),
  ),
);

/** From down there, the notice at the top of the form is out of sight. */
const isAdvancedChanged = computed(() => {
  const keys = advanced.value.flatMap(({ controls }) => controls.map(({ key }) => key));
  return props.view.replacement?.changes.some(({ key }) => keys.includes(key));
});

// Nothing that is set or wrong stays folded away.
watch(
  () => advanced.value.some(({ isInUse }) => isInUse),
  (isInUse) => isInUse && emit('expandAdvanced'),
  { immediate: true, flush: 'post' },
);
</script>

<template>
  <div data-testid="hetzner-form" :data-connection="view.connection.status">
    <div aria-live="polite">
      <FormNotice
        v-for="failure in view.connection.failures"
        :key="failure"
        :color="view.connection.status === 'ready' ? 'warning' : 'error'"
        action="Retry"
        data-testid="hetzner-failure"
        @act="emit('retry')"
      >
        {{ failure }}
      </FormNotice>
      <ProblemList :problems="generalProblems" :editing="editing" as-banners />
      <ReplacementNotice
        v-if="view.replacement"
        :replacement="view.replacement"
        :editing="editing"
        @undo="emit('undo')"
      />
    </div>

    <FormSection v-for="section in basic" :key="section.id" :section="section" :editing="editing">
      <p v-if="section.id === 'server' && view.price" class="price text-label" data-testid="hetzner-price">
        {{ view.price }}
      </p>
      <LabelPreview
        v-if="section.id === 'labels'"
        :mirrored="view.mirroredLabels"
        :selections="view.selections"
      >
        <ProblemList :problems="labelProblems" :editing="editing" />
      </LabelPreview>
    </FormSection>
    <slot />
    <PoolReview :view="view" />

    <portal :to="`advanced-${uuid}`">
      <div data-testid="hetzner-advanced">
        <FormSection v-for="section in advanced" :key="section.id" :section="section" :editing="editing" />
        <FormNotice v-if="isAdvancedChanged" color="warning">{{ view.replacement?.summary }}</FormNotice>
      </div>
    </portal>
  </div>
</template>

<style scoped>
.price {
  align-self: start;
  grid-column: span 4;
  padding-top: 20px;
}

@container (max-width: 640px) {
  .price {
    grid-column: 1 / -1;
    padding-top: 0;
  }
}
</style>
