<script setup lang="ts">
import Banner from '@components/Banner/Banner.vue';

defineProps<{ color: string; action?: string }>();
defineEmits<{ act: [] }>();
</script>

<template>
  <Banner :color="color">
    <div class="notice">
      <div class="text"><slot /></div>
      <button v-if="action" type="button" class="btn btn-sm role-secondary" @click="$emit('act')">
        {{ action }}
      </button>
    </div>
  </Banner>
</template>

<style scoped>
.notice {
  align-items: center;
  display: flex;
  flex-wrap: wrap;
  gap: 10px;
  width: 100%;
}

.text {
  flex: 1 1 260px;
  overflow-wrap: anywhere;
}
</style>
