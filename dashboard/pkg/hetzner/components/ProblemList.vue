<script setup lang="ts">
import type { Problem } from '../../../../core/forms';
import type { Editing } from './editing';
import FormNotice from './FormNotice.vue';
import SeverityIcon from './SeverityIcon.vue';

const props = defineProps<{ problems: Problem[]; editing: Editing; asBanners?: boolean }>();

function repairLabel({ repair }: Problem): string | undefined {
  return props.editing.disabled ? undefined : repair?.label;
}

/** Without its button, a problem has to name its way out. */
function textOf(problem: Problem): string {
  return problem.repair && props.editing.disabled ? problem.message : problem.text;
}
</script>

<template>
  <template v-for="(problem, index) in problems" :key="index">
    <FormNotice
      v-if="asBanners"
      :color="problem.severity"
      :action="repairLabel(problem)"
      :data-problem="problem.code"
      @act="editing.repair(problem)"
    >
      {{ textOf(problem) }}
    </FormNotice>
    <p v-else class="problem" :data-problem="problem.code">
      <SeverityIcon :severity="problem.severity" />
      <span>
        {{ textOf(problem) }}
        <button v-if="repairLabel(problem)" type="button" class="repair" @click="editing.repair(problem)">
          {{ repairLabel(problem) }}
        </button>
      </span>
    </p>
  </template>
</template>

<style scoped>
.problem {
  display: flex;
  font-size: 13px;
  gap: 6px;
  line-height: 18px;
  margin-top: 6px;
  overflow-wrap: anywhere;
}

.repair {
  background: none;
  border: 0;
  color: var(--link);
  display: inline;
  font: inherit;
  min-height: 0;
  padding: 0;
  text-decoration: underline;
}
</style>
