<script setup lang="ts">
import FormNotice from './FormNotice.vue';
</script>

<template>
  <FormNotice color="warning" data-testid="hetzner-yaml-notice">
    A stored pool's labels that you change here reach its Kubernetes nodes, but not its Hetzner servers, by
    which load balancers and firewalls select. Change them in the form to keep both alike.
  </FormNotice>
</template>
