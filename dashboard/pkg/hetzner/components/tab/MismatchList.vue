<script setup lang="ts">
import type { Mismatch } from '../../../../../core/forms';
import TabEntry from './TabEntry.vue';

defineProps<{ mismatches?: Mismatch[]; isAllCompared: boolean }>();
</script>

<template>
  <p v-if="!mismatches" class="text-label">Comparing…</p>
  <p v-else-if="!mismatches.length">
    {{ isAllCompared ? 'Nothing: machines and servers agree.' : 'Nothing, as far as could be compared.' }}
  </p>
  <TabEntry
    v-for="mismatch in mismatches"
    :key="mismatch.kind + mismatch.wayOut"
    :tone="mismatch.severity"
    :data-mismatch="mismatch.kind"
  >
    <p>
      <b>{{ mismatch.heading }}</b>
    </p>
    <ul>
      <li v-for="(line, index) in mismatch.cases" :key="index">{{ line }}</li>
    </ul>
    <p class="text-label">{{ mismatch.wayOut }}</p>
  </TabEntry>
</template>
