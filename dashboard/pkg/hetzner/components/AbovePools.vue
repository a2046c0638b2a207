<script setup lang="ts">
import { onBeforeUnmount, onMounted, ref, shallowRef } from 'vue';

// Only Rancher 2.15 has a slot for a whole cluster's settings, so this makes its own place above the pools.
const marker = ref<HTMLElement>();
const place = shallowRef<HTMLElement>();

onMounted(() => {
  const tabs = marker.value?.closest('.side-tabs');
  const heading = tabs?.previousElementSibling ?? tabs ?? marker.value;
  place.value = document.createElement('div');
  heading?.before(place.value);
});
onBeforeUnmount(() => place.value?.remove());
</script>

<template>
  <span ref="marker" />
  <Teleport v-if="place" :to="place"><slot /></Teleport>
</template>
