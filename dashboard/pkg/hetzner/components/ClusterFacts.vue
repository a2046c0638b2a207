<script setup lang="ts">
import type { ClusterView } from '../../../../core/forms';
import SeverityIcon from './SeverityIcon.vue';

defineProps<{ summary: NonNullable<ClusterView['summary']> }>();
</script>

<template>
  <div data-testid="hetzner-summary">
    <p class="text-label">{{ summary.lead }}</p>
    <ul>
      <li v-for="(fact, index) in summary.facts" :key="index">
        <SeverityIcon v-if="fact.isWarning" severity="warning" />
        <i v-else class="icon icon-checkmark text-success" aria-hidden="true" />
        <p>
          <b>{{ fact.title }}</b> <br />{{ fact.text }}
        </p>
      </li>
    </ul>
  </div>
</template>

<style scoped>
ul {
  display: grid;
  gap: 10px 15px;
  grid-template-columns: repeat(auto-fill, minmax(max(260px, 30%), 1fr));
  list-style: none;
  margin: 10px 0;
  padding: 0;
}

li {
  align-items: baseline;
  display: flex;
  gap: 6px;
  overflow-wrap: anywhere;
}

li p {
  line-height: 18px;
}
</style>
