<script setup lang="ts">
import { computed, defineAsyncComponent, shallowRef } from 'vue';
import { messageOf } from '../../../../core/checks/finding';
import { checkRegistration } from '../../../../core/checks/installation';
import type { NodeDriver } from '../../../../core/cluster/installation';
import { loadInstallation, useHostStore } from '../host/store';

// This panel nearly always has nothing to say.
const FormNotice = defineAsyncComponent(() => import('./FormNotice.vue'));

defineOptions({ inheritAttrs: false });

const nodeDriver = shallowRef<NodeDriver>();
void loadInstallation(useHostStore()).then((installation) => (nodeDriver.value = installation.nodeDriver));

const problems = computed(() => (nodeDriver.value ? checkRegistration(nodeDriver.value) : []));
</script>

<template>
  <FormNotice v-for="problem in problems" :key="problem.code" color="error" :data-problem="problem.code">
    {{ messageOf(problem) }}
  </FormNotice>
</template>
