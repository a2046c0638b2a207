<script setup lang="ts">
import { computed } from 'vue';
import { describeReplacements, type SaveSummary } from '../../../../core/forms';
import { saveFooter } from '../host/adapter/layout';
import SeverityIcon from './SeverityIcon.vue';

const props = defineProps<{ summary: SaveSummary }>();

const footer = saveFooter();
const replacements = computed(() => describeReplacements(props.summary.replacements));
</script>

<template>
  <Teleport v-if="footer" :to="footer">
    <div
      class="strip"
      role="status"
      tabindex="0"
      aria-label="Before you save"
      data-testid="hetzner-before-save"
    >
      <p v-if="replacements">
        <SeverityIcon severity="warning" /><b>{{ replacements }}</b>
      </p>
      <p v-for="blocker in summary.blockers" :key="blocker"><SeverityIcon severity="error" />{{ blocker }}</p>
      <p v-for="sentence in summary.unchecked" :key="sentence" class="text-label">{{ sentence }}</p>
    </div>
  </Teleport>
</template>

<style scoped>
:global(.cru-resource-footer.cru__footer:has(> [data-testid='hetzner-before-save'])) {
  align-items: center;
  height: auto;
}

.strip {
  flex: 1;
  max-height: 90px;
  min-width: 0;
  order: -1;
  overflow-y: auto;
}

p {
  display: flex;
  font-size: 13px;
  gap: 6px;
  line-height: 18px;
  overflow-wrap: anywhere;
}
</style>
