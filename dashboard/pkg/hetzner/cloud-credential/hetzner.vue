<script setup lang="ts">
import LabeledInput from '@components/Form/LabeledInput/LabeledInput.vue';
import { computed, ref, watch } from 'vue';
import { proxyRoute } from '../../../../core/hetzner/routes';
import { clientFor } from '../host/hetzner';

defineOptions({ inheritAttrs: false });
const props = defineProps<{ mode: string; value: { decodedData: { apiToken?: string } } }>();
const emit = defineEmits<{
  valueChanged: [key: string, value: string | undefined];
  validationChanged: [valid: boolean];
}>();

const typed = ref(props.value.decodedData.apiToken ?? '');
const token = computed(() => typed.value.trim());
/** Rancher never sends a stored token back, and keeps it when an edit has none. */
const isTokenStored = computed(() => props.mode === 'edit' || props.mode === 'view');

watch(token, (value) => emit('valueChanged', 'apiToken', value || undefined));
watch(
  () => Boolean(token.value) || isTokenStored.value,
  (isValid) => emit('validationChanged', isValid),
  { immediate: true },
);

/** Runs before saving. Only a thrown error blocks both on the credentials page and in a cluster's. */
async function test(): Promise<true> {
  if (!token.value) return true;
  try {
    await clientFor(proxyRoute(token.value)).get('locations?per_page=1', new AbortController().signal);
    return true;
  } catch (error) {
    // The Dashboard would put the name of an Error's class before its message.
    throw (error as Error).message;
  }
}

defineExpose({ test });
</script>

<template>
  <div>
    <LabeledInput
      v-model:value="typed"
      label="API Token"
      type="password"
      :placeholder="
        isTokenStored ? 'Stored. Leave empty to keep it.' : 'The token of your Hetzner Cloud project'
      "
      :mode="mode"
      :required="!isTokenStored"
      data-testid="hetzner-apiToken"
    />
    <p v-if="mode !== 'view'" class="text-label mt-10">
      In the Hetzner Console, open the project, then Security and API tokens, and generate a token with Read
      &amp; Write permission. It is tested before it is saved, but the test cannot tell whether it may write.
    </p>
  </div>
</template>
