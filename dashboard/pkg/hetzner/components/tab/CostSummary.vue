<script setup lang="ts">
import type { Totals } from '../../../../../core/forms';

defineProps<{ totals?: Totals; isLoading: boolean }>();
</script>

<template>
  <div data-testid="hetzner-totals">
    <h2 class="mb-5">
      <template v-if="totals?.cluster">{{ totals.cluster }} a month</template>
      <span v-else class="text-label">{{ isLoading ? 'Asking Hetzner…' : 'No price is known' }}</span>
    </h2>
    <template v-if="totals?.cluster">
      <ul>
        <li v-for="{ name, servers, sum } in totals.pools" :key="name">
          <b>{{ name }}</b> {{ sum ? `${servers}, ${sum}` : servers }}
        </li>
      </ul>
      <p class="text-label">{{ totals.note }}</p>
    </template>
  </div>
</template>

<style scoped>
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 24px;
  list-style: none;
  margin: 0 0 6px;
  padding: 0;
}
</style>
