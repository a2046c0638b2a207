<script setup lang="ts">
import Banner from '@components/Banner/Banner.vue';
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
const failure = ref('');
const token = computed(() => typed.value.trim());
/** Rancher never sends a stored token back, and keeps it when an edit has none. */
const isTokenStored = computed(() => props.mode === 'edit' || props.mode === 'view');

watch(token, (value) => {
  failure.value = '';
  emit('valueChanged', 'apiToken', value || undefined);
});
watch(
  () => Boolean(token.value) || isTokenStored.value,
  (isValid) => emit('validationChanged', isValid),
  { immediate: true },
);

/** Runs before saving. Only `false` blocks everywhere, and it carries no message, so the cause is shown here. */
async function test(): Promise<boolean> {
  failure.value = '';
  try {
    if (token.value)
      await clientFor(proxyRoute(token.value)).get('locations?per_page=1', new AbortController().signal);
    return true;
  } catch (error) {
    failure.value = (error as Error).message;
    return false;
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
    <Banner v-if="failure" color="error" role="alert" data-testid="hetzner-failure">{{ failure }}</Banner>
    <p v-if="mode !== 'view'" class="text-label mt-10">
      In the Hetzner Console, open the project, then Security and API tokens, and generate a token with Read
      &amp; Write permission. It is tested before it is saved, but the test cannot tell whether it may write.
    </p>
  </div>
</template>
