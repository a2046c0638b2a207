<script setup lang="ts">
import { computed } from 'vue';
import type { Outlook } from '../../../../../core/forms';
import { linkTo } from '../../host/fix-links';
import type { ClusterResource } from '../../host/resources';
import TabEntry from './TabEntry.vue';

const props = defineProps<{ outlook?: Outlook; cluster: ClusterResource }>();

const concerns = computed(() =>
  props.outlook?.concerns.map((concern) => ({
    ...concern,
    links: concern.fixes.map((fix) => linkTo(fix, concern.code, props.cluster)),
  })),
);
</script>

<template>
  <template v-if="outlook">
    <p data-testid="hetzner-answer">{{ outlook.answer }}</p>
    <TabEntry
      v-for="(concern, index) in concerns"
      :key="index"
      :tone="concern.severity"
      :data-problem="concern.code"
    >
      <p>{{ concern.message }}</p>
      <p>
        <span class="text-label">{{ concern.scope }}</span>
        <router-link v-for="({ label, to }, at) in concern.links" :key="at" :to="to" class="ml-10">
          {{ label }}
        </router-link>
      </p>
    </TabEntry>
    <p v-for="line in outlook.unchecked" :key="line" class="text-label mt-10">{{ line }}</p>
  </template>
  <p v-else class="text-label">Checking…</p>
</template>
