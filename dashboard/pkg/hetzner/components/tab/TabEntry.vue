<script setup lang="ts">
import SeverityIcon from '../SeverityIcon.vue';

defineProps<{ tone: 'success' | 'warning' | 'error' }>();
</script>

<template>
  <div class="entry">
    <SeverityIcon :severity="tone" />
    <div class="body"><slot /></div>
  </div>
</template>

<style scoped>
.entry {
  display: flex;
  gap: 8px;
  line-height: 20px;
  margin-top: 10px;
}

.body {
  min-width: 0;
}

.body :deep(p) {
  line-height: inherit;
}

.body :deep(ul) {
  margin: 2px 0;
  max-height: 200px;
  overflow-y: auto;
  padding-left: 18px;
}
</style>
