<script setup lang="ts">
import type { Problem } from '../../../../core/form/view';
import AbovePools from './AbovePools.vue';
import type { Editing } from './editing';
import ProblemList from './ProblemList.vue';

defineProps<{ problems: Problem[]; editing: Editing }>();
</script>

<template>
  <AbovePools>
    <div aria-live="polite" data-testid="hetzner-cluster">
      <ProblemList :problems="problems" :editing="editing" as-banners />
    </div>
  </AbovePools>
</template>
