<script setup lang="ts">
import { computed, defineAsyncComponent, getCurrentInstance, shallowRef } from 'vue';
import { checkRegistration, type NodeDriver } from '../../../../core/pool/installation';
import { loadInstallation, useHostStore } from '../host/store';

// This panel loads on the create page of every provider, and nearly always has nothing to say.
const FormNotice = defineAsyncComponent(() => import('./FormNotice.vue'));

defineOptions({ inheritAttrs: false });

const page = getCurrentInstance()?.proxy as unknown as { $route: { query: { type?: string } } };
const nodeDriver = shallowRef<NodeDriver>();
void loadInstallation(useHostStore()).then((installation) => (nodeDriver.value = installation.nodeDriver));

const problems = computed(() => {
  const isOtherProvider = !/hetzner/i.test(page.$route.query.type ?? 'hetzner');
  return nodeDriver.value && !isOtherProvider ? checkRegistration(nodeDriver.value) : [];
});
</script>

<template>
  <FormNotice v-for="problem in problems" :key="problem.code" color="error" :data-problem="problem.code">
    {{ problem.message }}
  </FormNotice>
</template>
