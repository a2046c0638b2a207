<script setup lang="ts">
import type { BalancerView } from '../../../../../core/forms';
import FoldedPreview from '../FoldedPreview.vue';
import TabEntry from './TabEntry.vue';

defineProps<{ balancers: BalancerView[] }>();
</script>

<template>
  <TabEntry
    v-for="{ id, name, tone, summary, targets } in balancers"
    :key="id"
    :tone="tone"
    :data-balancer="name"
  >
    <FoldedPreview :title="`${name}: ${summary}`" :open="tone !== 'success'">
      <ul>
        <li
          v-for="({ server, health, isHealthy }, index) in targets"
          :key="index"
          :class="{ 'text-label': isHealthy }"
        >
          {{ server }}: {{ health }}
        </li>
      </ul>
    </FoldedPreview>
  </TabEntry>
</template>
