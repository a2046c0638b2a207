<script setup lang="ts">
import FormNotice from './FormNotice.vue';

defineProps<{ hasSecret?: boolean }>();
</script>

<template>
  <FormNotice color="warning" data-testid="hetzner-yaml-notice">
    A pool's labels that you change here reach its Kubernetes nodes, but not its Hetzner servers, by which
    load balancers and firewalls select. Change them in the form to keep both alike.
    <b v-if="hasSecret"
      >Change the cluster's name only in the form: the Secret with the cloud controller's token is made out to
      it.</b
    >
  </FormNotice>
</template>
