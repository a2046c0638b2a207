<script setup lang="ts">
import LabeledInput from '@components/Form/LabeledInput/LabeledInput.vue';
import { nextTick, ref } from 'vue';

// Rancher's ArrayList reports a change only after a pause, so a row typed just before Save would be lost.
const props = defineProps<{
  rows: string[];
  label: string;
  caption: string;
  placeholder: string;
  mode: string;
  disabled: boolean;
}>();
const emit = defineEmits<{ 'update:value': [rows: string[]] }>();
const root = ref<HTMLElement>();

function replace(index: number, ...rows: string[]): void {
  emit('update:value', [...props.rows.slice(0, index), ...rows, ...props.rows.slice(index + 1)]);
}

async function add(): Promise<void> {
  replace(props.rows.length, '');
  await nextTick();
  [...(root.value?.querySelectorAll('input') ?? [])].pop()?.focus();
}

/** An input would join pasted lines into one. */
function onPaste(index: number, event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData('text').trim() ?? '';
  if (!/[\r\n]/.test(pasted)) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = event.target as HTMLInputElement;
  const text = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
  replace(index, ...text.split(/[\r\n]+/));
}
</script>

<template>
  <div ref="root" role="group" :aria-label="label">
    <p class="text-label mb-10">{{ caption }}</p>
    <div v-for="(row, index) in rows" :key="index" class="entry">
      <LabeledInput
        :value="row"
        :mode="mode"
        :disabled="disabled"
        :placeholder="placeholder"
        :aria-label="`${label} ${index + 1}`"
        @update:value="replace(index, $event)"
        @paste="onPaste(index, $event)"
      />
      <button
        v-if="mode !== 'view'"
        type="button"
        class="btn role-link"
        :disabled="disabled"
        @click="replace(index)"
      >
        Remove
      </button>
    </div>
    <button
      v-if="mode !== 'view'"
      type="button"
      class="btn btn-sm role-secondary"
      :disabled="disabled"
      @click="add"
    >
      <i class="icon icon-plus mr-5" aria-hidden="true" />Add
    </button>
    <span v-else-if="rows.length === 0" class="text-label">&mdash;</span>
  </div>
</template>

<style scoped>
.entry {
  align-items: center;
  display: flex;
  gap: 10px;
  margin-bottom: 10px;
}
</style>
