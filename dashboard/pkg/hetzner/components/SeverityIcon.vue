<script setup lang="ts">
defineProps<{ severity: 'error' | 'warning' }>();
</script>

<template>
  <i :class="['icon', `icon-${severity}`, `text-${severity}`]" role="img" :aria-label="severity" />
</template>

<style scoped>
.icon {
  flex: none;
  font-size: 16px;
  line-height: 18px;
}
</style>
