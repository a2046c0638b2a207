<script setup lang="ts">
import { computed, defineAsyncComponent, shallowRef } from 'vue';
import { checkExtensions, checkRegistration, messageOf, type Installation } from '../../../../core/planning';
import { failureOf } from '../host/api';
import { openPage } from '../host/page-state';
import { loadInstallation, useHostStore } from '../host/store';

// This panel nearly always has nothing to say.
const FormNotice = defineAsyncComponent(() => import('./FormNotice.vue'));

defineOptions({ inheritAttrs: false });

const installation = shallowRef<Installation>({});
const failure = shallowRef<string>();
loadInstallation(useHostStore()).then(
  (loaded) => (installation.value = loaded),
  (error: unknown) => (failure.value = failureOf(error).message),
);

function reload(): void {
  location.reload();
}

const problems = computed(() => {
  const { nodeDriver } = installation.value;
  return [...(nodeDriver ? checkRegistration(nodeDriver) : []), ...checkExtensions(installation.value)];
});
</script>

<template>
  <!-- Without that list the Dashboard offers no Hetzner form. One that is open speaks for itself. -->
  <FormNotice
    v-if="failure && !openPage"
    color="error"
    action="Retry"
    role="alert"
    data-testid="hetzner-unread"
    @act="reload"
  >
    Rancher did not list its node drivers ({{ failure }}), so this page cannot show Hetzner's form.
  </FormNotice>
  <FormNotice
    v-for="problem in problems"
    :key="problem.code"
    :color="problem.severity"
    :data-problem="problem.code"
  >
    {{ messageOf(problem) }}
  </FormNotice>
</template>
