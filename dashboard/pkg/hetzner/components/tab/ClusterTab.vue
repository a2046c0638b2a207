<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ClusterResource } from '../../host/resources';
import { useSurvey } from '../../host/use-survey';
import CookieChoice from '../CookieChoice.vue';
import FormNotice from '../FormNotice.vue';
import BalancerList from './BalancerList.vue';
import CostSummary from './CostSummary.vue';
import MismatchList from './MismatchList.vue';
import NextNode from './NextNode.vue';
import ServerTable from './ServerTable.vue';

defineOptions({ inheritAttrs: false });
const props = defineProps<{ resource: ClusterResource }>();

const root = ref<HTMLElement>();
const { view, isRefreshing, refresh } = useSurvey(() => props.resource, root);
const isBusy = computed(() => isRefreshing.value || (view.value?.isLoading ?? true));
</script>

<template>
  <div ref="root" class="tab" data-testid="hetzner-tab" :aria-busy="isBusy">
    <template v-if="view">
      <div class="top">
        <CostSummary :totals="view.totals" :is-loading="view.isLoading" />
        <div class="refresh">
          <span class="text-label">As of {{ new Date(view.takenAt).toLocaleString() }}</span>
          <button
            type="button"
            class="btn btn-sm role-secondary"
            data-testid="hetzner-refresh"
            @click="refresh"
          >
            <i :class="['icon icon-refresh mr-5', { 'icon-spin': isBusy }]" aria-hidden="true" />Refresh
          </button>
        </div>
      </div>
      <div aria-live="polite">
        <template v-for="{ tone, text, refusedCredential } in view.notices" :key="text">
          <CookieChoice v-if="refusedCredential" :credential-id="refusedCredential" @retry="refresh" />
          <FormNotice v-else :color="tone" data-testid="hetzner-failure">{{ text }}</FormNotice>
        </template>
      </div>

      <section data-testid="hetzner-outlook">
        <h3>Will the next node come up?</h3>
        <NextNode :outlook="view.outlook" :cluster="resource" />
      </section>
      <section v-if="view.mismatches || view.isLoading" data-testid="hetzner-mismatches">
        <h3>What does not match</h3>
        <MismatchList :mismatches="view.mismatches" :is-all-compared="view.isAllCompared" />
      </section>
      <section v-if="view.balancers.length" data-testid="hetzner-balancers">
        <h3>Load balancers</h3>
        <BalancerList :balancers="view.balancers" />
      </section>
      <ServerTable v-if="view.rows" v-memo="[JSON.stringify(view.rows)]" :rows="view.rows" class="servers" />
    </template>
  </div>
</template>

<style scoped>
.tab {
  overflow-wrap: anywhere;
}

.top {
  align-items: start;
  display: flex;
  gap: 20px;
  justify-content: space-between;
}

.refresh {
  align-items: center;
  display: flex;
  flex: none;
  gap: 10px;
}

section,
.servers {
  margin-top: 24px;
}
</style>
