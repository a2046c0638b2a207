<script setup lang="ts">
import type { Change } from '../../../../core/forms';

defineProps<{ changes: Change[] }>();
</script>

<template>
  <ul>
    <li v-for="change in changes" :key="change.label">{{ change.label }}: {{ change.detail }}</li>
  </ul>
</template>

<style scoped>
ul {
  margin: 5px 0 0;
  overflow-wrap: anywhere;
  padding-left: 20px;
}
</style>
