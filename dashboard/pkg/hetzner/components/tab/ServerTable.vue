<script setup lang="ts">
import { computed, getCurrentInstance, type ComponentInternalInstance } from 'vue';
import type { ServerRow } from '../../../../../core/forms';
import { sortableTableAround } from '../../host/adapter/layout';

const props = defineProps<{ rows: ServerRow[] }>();

const SortableTable = sortableTableAround(getCurrentInstance() as ComponentInternalInstance);

function column(name: keyof ServerRow, label: string, sort: string = name): object {
  return { name, label, value: name, sort: [sort, 'machine'], search: name, dashIfEmpty: true };
}

const HEADERS = [
  { ...column('status', 'Status'), formatter: 'BadgeStateFormatter', width: 100 },
  column('machine', 'Machine'),
  column('pool', 'Pool'),
  { ...column('server', 'Server'), search: ['server', 'serverId'] },
  column('type', 'Type'),
  column('location', 'Location'),
  column('publicAddress', 'Public IP', 'publicOrder'),
  column('privateAddress', 'Private IP', 'privateOrder'),
  { ...column('price', 'Monthly', 'amount'), align: 'right' },
];

/** So that 10.0.0.9 comes before 10.0.0.10. */
function orderOf(address: string): string {
  return address.replace(/\d+/g, (digits) => digits.padStart(4, '0'));
}

/** Drawing a hundred rows without their servers would only hold up the replies. */
const isWaiting = computed(() => props.rows.length > 0 && props.rows.every((row) => row.isLoading));

const sortable = computed(() =>
  props.rows.map((row) => ({
    ...row,
    stateDisplay: row.status,
    stateBackground: row.tone ? `bg-${row.tone}` : '',
    publicOrder: orderOf(row.publicAddress),
    privateOrder: orderOf(row.privateAddress),
  })),
);
</script>

<template>
  <div data-testid="hetzner-servers" class="servers">
    <SortableTable
      :rows="sortable"
      :headers="HEADERS"
      :loading="isWaiting"
      key-field="machine"
      default-sort-by="machine"
      :table-actions="false"
      :row-actions="false"
      paging
    >
      <template #header-left><h3 class="mb-0 mt-10">Servers</h3></template>
      <template #cell:server="{ row }">
        <template v-if="row.server">
          {{ row.server }}
          <div class="text-label">id {{ row.serverId }}</div>
        </template>
        <span v-else class="text-muted">&mdash;</span>
      </template>
    </SortableTable>
  </div>
</template>

<style scoped>
.servers {
  overflow-wrap: normal;
}
</style>
