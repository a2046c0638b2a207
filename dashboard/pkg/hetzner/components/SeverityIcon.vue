<script setup lang="ts">
defineProps<{ severity: 'error' | 'warning' | 'success' }>();

const ICONS = { error: 'icon-error', warning: 'icon-warning', success: 'icon-checkmark' };
</script>

<template>
  <i :class="['icon', ICONS[severity], `text-${severity}`]" role="img" :aria-label="severity" />
</template>

<style scoped>
.icon {
  flex: none;
  font-size: 16px;
  line-height: 18px;
}
</style>
