<script setup lang="ts">
import LabeledInput from '@components/Form/LabeledInput/LabeledInput.vue';
import { ref } from 'vue';
import { COOKIE_CHOICE } from '../../../../core/forms';
import { TRANSPORT } from '../host/hetzner';
import FormNotice from './FormNotice.vue';
import SeverityIcon from './SeverityIcon.vue';

const props = defineProps<{ credentialId: string }>();
const emit = defineEmits<{ retry: [] }>();

const token = ref('');
const failure = ref('');

async function useToken(): Promise<void> {
  if (!token.value.trim()) return;
  failure.value = '';
  try {
    await TRANSPORT.useToken(props.credentialId, token.value);
    emit('retry');
  } catch (error) {
    failure.value = (error as Error).message;
  }
}

function sendCookie(): void {
  TRANSPORT.allowCookie();
  emit('retry');
}
</script>

<template>
  <FormNotice color="warning" role="alert" data-testid="hetzner-cookie-choice">
    <p>{{ COOKIE_CHOICE.question }}</p>
    <div class="ways" @keydown.enter.stop>
      <div class="token" @keydown.enter.prevent="useToken">
        <LabeledInput
          v-model:value="token"
          :label="COOKIE_CHOICE.tokenLabel"
          type="password"
          autocomplete="off"
          data-testid="hetzner-pageToken"
        />
      </div>
      <button type="button" class="btn btn-sm role-secondary" :disabled="!token.trim()" @click="useToken">
        {{ COOKIE_CHOICE.useToken }}
      </button>
      <button
        type="button"
        class="btn btn-sm role-secondary"
        data-testid="hetzner-confirm"
        @click="sendCookie"
      >
        {{ COOKIE_CHOICE.sendCookie }}
      </button>
      <button type="button" class="btn btn-sm role-link" @click="emit('retry')">Retry</button>
    </div>
    <p v-if="failure" class="mt-10"><SeverityIcon severity="error" /> {{ failure }}</p>
  </FormNotice>
</template>

<style scoped>
p {
  line-height: 20px;
}

.ways {
  align-items: center;
  display: flex;
  flex-wrap: wrap;
  gap: 10px;
  margin-top: 10px;
}

.token {
  flex: 1 1 280px;
}
</style>
