<script setup lang="ts">
import type { Replacement } from '../../../../core/pool/replacement';
import type { Editing } from './editing';
import FormNotice from './FormNotice.vue';

defineProps<{ replacement: Replacement; editing: Editing }>();
defineEmits<{ undo: [] }>();
</script>

<template>
  <FormNotice
    :color="replacement.nodes ? 'warning' : 'info'"
    :action="editing.disabled ? undefined : 'Undo Changes'"
    data-testid="hetzner-replacement"
    @act="$emit('undo')"
  >
    <b>{{ replacement.summary }}</b>
    <ul>
      <li v-for="change in replacement.changes" :key="change.key">{{ change.label }}: {{ change.detail }}</li>
    </ul>
  </FormNotice>
</template>

<style scoped>
ul {
  margin: 5px 0 0;
  padding-left: 20px;
}
</style>
