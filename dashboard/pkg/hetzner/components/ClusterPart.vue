<script setup lang="ts">
import Checkbox from '@components/Form/Checkbox/Checkbox.vue';
import LabeledInput from '@components/Form/LabeledInput/LabeledInput.vue';
import { computed, ref } from 'vue';
import { useLinkedProblem } from '../host/linked-problem';
import type { OpenCluster } from '../host/open-cluster';
import AbovePools from './AbovePools.vue';
import ChangeList from './ChangeList.vue';
import ClusterPreparation from './ClusterPreparation.vue';
import CookieChoice from './CookieChoice.vue';
import { keepEnterInside, letEnterPress, type Editing } from './editing';
import FoldedPreview from './FoldedPreview.vue';
import FormNotice from './FormNotice.vue';
import ProblemList from './ProblemList.vue';
import UnreadNotice from './UnreadNotice.vue';

const props = defineProps<{ open: OpenCluster; misfit?: string; editing: Editing }>();
const view = computed(() => props.open.view);
const savedMeanwhile = computed(() => props.open.savedMeanwhile);

const root = ref<HTMLElement>();
useLinkedProblem(root, () => view.value.problems);
</script>

<template>
  <AbovePools>
    <section
      ref="root"
      class="cluster"
      aria-label="Hetzner Cloud"
      data-testid="hetzner-cluster"
      @keydown.enter.capture="keepEnterInside"
      @keydown.enter="letEnterPress"
    >
      <div class="heading">
        <h2>Hetzner Cloud</h2>
        <p v-if="view.price" data-testid="hetzner-cluster-price">
          <b>{{ view.price.total }}</b>
        </p>
      </div>

      <CookieChoice
        v-if="view.refusedCredential"
        :credential-id="view.refusedCredential"
        @retry="open.session.retryAll()"
      />
      <UnreadNotice v-if="open.unread.value" :cause="open.unread.value" @retry="open.reread()" />
      <FormNotice
        v-if="savedMeanwhile.length && editing.mode === 'edit'"
        color="info"
        data-testid="hetzner-cluster-saved-meanwhile"
      >
        <b>Rancher has stored these changes since you opened this page. Saving keeps them.</b>
        <ChangeList :changes="savedMeanwhile" />
      </FormNotice>
      <FormNotice v-if="misfit" color="error" role="alert" data-testid="hetzner-misfit">{{
        misfit
      }}</FormNotice>
      <div v-else class="columns">
        <div v-for="each in view.switches" :key="each.key">
          <Checkbox
            :value="each.value"
            :label="each.label"
            :description="each.help"
            :mode="editing.mode"
            :disabled="editing.disabled || !each.isOffered"
            :data-testid="`hetzner-${each.key}`"
            @update:value="open.session.choose(each.key, $event)"
          />
        </div>
      </div>
      <p v-if="view.explanation && !misfit && editing.mode === 'edit'" class="text-label mt-5">
        {{ view.explanation }}
      </p>

      <div v-if="view.token !== undefined" class="columns token">
        <LabeledInput
          :value="view.token"
          label="API Token for the Cloud Controller"
          type="password"
          autocomplete="off"
          required
          :mode="editing.mode"
          :disabled="editing.disabled"
          data-testid="hetzner-controllerToken"
          @update:value="open.session.reviseRecipe({ token: $event })"
        />
        <p class="text-label">
          A Read &amp; Write token of the same project. It is tested when you save, and kept in a Secret,
          never in the cluster's YAML.
        </p>
      </div>

      <ClusterPreparation
        v-if="view.preparation"
        :preparation="view.preparation"
        :editing="editing"
        @type="open.preparation.typeAdministrators($event)"
        @prepare="open.preparation.press()"
      />
      <div aria-live="polite"><ProblemList :problems="view.problems" :editing="editing" as-banners /></div>

      <FoldedPreview
        :title="
          view.additions
            ? 'Review the price by pool, and what is added to the cluster'
            : 'Review the price by pool'
        "
        class="mt-10"
        data-testid="hetzner-cluster-review"
      >
        <template v-if="view.price">
          <p v-for="(line, index) in view.price.pools" :key="index">{{ line }}</p>
          <p class="text-label mt-5 mb-10">{{ view.price.note }}</p>
        </template>
        <p v-else class="text-label mb-10">The price is not known until Hetzner's lists have loaded.</p>
        <pre v-if="view.additions">{{ view.additions }}</pre>
      </FoldedPreview>
    </section>
  </AbovePools>
</template>

<style scoped>
.cluster {
  margin-bottom: 20px;
}

.heading {
  align-items: baseline;
  display: flex;
  gap: 20px;
  justify-content: space-between;
}

.columns {
  display: grid;
  gap: 15px;
  grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
}

.token {
  align-items: center;
  margin-top: 15px;
}
</style>
