<script setup lang="ts">
import { computed, defineAsyncComponent, shallowRef } from 'vue';
import { checkExtensions, checkRegistration, messageOf, type Installation } from '../../../../core/planning';
import { loadInstallation, useHostStore } from '../host/store';

// This panel nearly always has nothing to say.
const FormNotice = defineAsyncComponent(() => import('./FormNotice.vue'));

defineOptions({ inheritAttrs: false });

const installation = shallowRef<Installation>({});
void loadInstallation(useHostStore()).then((loaded) => (installation.value = loaded));

const problems = computed(() => {
  const { nodeDriver } = installation.value;
  return [...(nodeDriver ? checkRegistration(nodeDriver) : []), ...checkExtensions(installation.value)];
});
</script>

<template>
  <FormNotice
    v-for="problem in problems"
    :key="problem.code"
    :color="problem.severity"
    :data-problem="problem.code"
  >
    {{ messageOf(problem) }}
  </FormNotice>
</template>
