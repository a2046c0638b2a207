<script setup lang="ts">
import Banner from '@components/Banner/Banner.vue';
import LabeledInput from '@components/Form/LabeledInput/LabeledInput.vue';
import { computed } from 'vue';
import type { PreparationView } from '../../../../core/forms';
import type { Editing } from './editing';
import SeverityIcon from './SeverityIcon.vue';

const props = defineProps<{ preparation: PreparationView; editing: Editing }>();
defineEmits<{ prepare: []; type: [addresses: string] }>();

const isLocked = computed(() => props.editing.disabled || props.preparation.isBusy);
const faults = computed(() =>
  [props.preparation.administrators?.fault, props.preparation.failure].filter(Boolean),
);
</script>

<template>
  <Banner color="info" class="banner" data-testid="hetzner-preparation">
    <div class="preparation">
      <div class="plan">
        <p v-for="line in preparation.lines" :key="line">{{ line }}</p>
        <p class="text-label">It is free, and stays in your Hetzner project when the cluster is deleted.</p>
      </div>
      <div v-if="preparation.administrators" class="addresses">
        <LabeledInput
          :value="preparation.administrators.value"
          label="Admit SSH and the Kubernetes API From"
          placeholder="Nobody, or e.g. 203.0.113.7"
          :mode="editing.mode"
          :disabled="isLocked"
          :status="preparation.administrators.fault ? 'error' : undefined"
          data-testid="hetzner-administrators"
          @update:value="$emit('type', $event)"
        />
      </div>
      <button
        type="button"
        class="btn role-primary"
        :disabled="isLocked || !preparation.isPossible"
        data-testid="hetzner-prepare"
        @click="$emit('prepare')"
      >
        <i v-if="preparation.isBusy" class="icon icon-spinner icon-spin mr-5" aria-hidden="true" />{{
          preparation.action
        }}
      </button>
      <p v-for="fault in faults" :key="fault" class="fault" role="alert">
        <SeverityIcon severity="error" />{{ fault }}
      </p>
    </div>
  </Banner>
</template>

<style scoped>
.banner {
  margin: 15px 0 0;
}

.preparation {
  align-items: center;
  display: flex;
  flex-wrap: wrap;
  gap: 10px 15px;
  line-height: 20px;
  overflow-wrap: anywhere;
  width: 100%;
}

.plan {
  flex: 1 1 340px;
}

.addresses {
  flex: 0 1 280px;
}

.fault {
  display: flex;
  flex-basis: 100%;
  gap: 6px;
}
</style>
