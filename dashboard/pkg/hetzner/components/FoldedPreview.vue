<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <details>
    <summary>{{ title }}</summary>
    <div class="mt-10"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  color: var(--link);
  cursor: pointer;
  display: list-item;
  width: fit-content;
}

details :deep(pre) {
  margin: 0 0 10px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
