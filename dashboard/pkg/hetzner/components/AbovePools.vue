<script setup lang="ts">
import { onBeforeUnmount, onMounted, ref, shallowRef } from 'vue';
import { poolsHeadingOf } from '../host/adapter/layout';

// Only Rancher 2.15 has a slot for a whole cluster's settings, so this makes its own place above the pools.
const marker = ref<HTMLElement>();
const place = shallowRef<HTMLElement>();

onMounted(() => {
  place.value = document.createElement('div');
  if (marker.value) poolsHeadingOf(marker.value).before(place.value);
});
onBeforeUnmount(() => place.value?.remove());
</script>

<template>
  <span ref="marker" />
  <Teleport v-if="place" :to="place"><slot /></Teleport>
</template>
