<script setup lang="ts">
import CodeMirror from '@shell/components/CodeMirror.vue';
import { onBeforeUnmount, onMounted, ref } from 'vue';

const props = defineProps<{ value: string; label: string; disabled: boolean; mode: string }>();
const emit = defineEmits<{ 'update:value': [value: string] }>();

/** The editor also reports the text that it was given, with its own line ends. */
function onInput(text: string): void {
  if (text !== props.value.replace(/\r\n?/g, '\n')) emit('update:value', text);
}

// CodeMirror draws nothing while its pool's tab is hidden, and does not notice when that comes to the front.
const caption = ref<HTMLElement>();
const editor = ref<{ refresh(): void }>();
const observer = new ResizeObserver(() => editor.value?.refresh());
onMounted(() => caption.value && observer.observe(caption.value));
onBeforeUnmount(() => observer.disconnect());
</script>

<template>
  <div>
    <p ref="caption" class="text-label mb-5">{{ label }}</p>
    <CodeMirror
      ref="editor"
      class="editor"
      :value="value"
      :mode="disabled ? 'view' : mode"
      :options="{ screenReaderLabel: label }"
      @on-input="onInput"
    />
  </div>
</template>

<style scoped>
.editor {
  border: 1px solid var(--border);
  border-radius: var(--border-radius);
}

.editor :deep(.CodeMirror-scroll) {
  min-height: 120px;
}
</style>
