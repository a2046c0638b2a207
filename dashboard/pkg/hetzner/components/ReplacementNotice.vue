<script setup lang="ts">
import type { ReplacementView } from '../../../../core/forms';
import ChangeList from './ChangeList.vue';
import type { Editing } from './editing';
import FormNotice from './FormNotice.vue';

defineProps<{ replacement: ReplacementView; editing: Editing }>();
defineEmits<{ undo: [] }>();
</script>

<template>
  <FormNotice
    :color="replacement.nodes ? 'warning' : 'info'"
    :action="editing.disabled ? undefined : 'Undo Changes'"
    data-testid="hetzner-replacement"
    @act="$emit('undo')"
  >
    <b>{{ replacement.summary }}</b>
    <ChangeList :changes="replacement.changes" />
    <p v-if="replacement.warning" class="mt-5">{{ replacement.warning }}</p>
  </FormNotice>
</template>
