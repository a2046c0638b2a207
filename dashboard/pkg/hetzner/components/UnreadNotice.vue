<script setup lang="ts">
import FormNotice from './FormNotice.vue';

defineProps<{ cause: string }>();
defineEmits<{ retry: [] }>();
</script>

<template>
  <FormNotice color="error" action="Retry" role="alert" data-testid="hetzner-unread" @act="$emit('retry')">
    Rancher did not return the machine config of every pool ({{ cause }}). The cluster cannot be saved until
    it does.
  </FormNotice>
</template>
