<script setup lang="ts">
import { computed } from 'vue';
import { counted } from '../../../../core/facts';
import type { FormView } from '../../../../core/forms';
import FoldedPreview from './FoldedPreview.vue';
import SeverityIcon from './SeverityIcon.vue';

const TAGS = { added: 'ins', removed: 'del', same: 'span' };

const props = defineProps<{ view: FormView }>();

const title = computed(() => {
  const counts = ['error', 'warning'].flatMap((noun) => {
    const { length } = props.view.problems.filter(({ severity }) => severity === noun);
    return length ? counted(length, noun) : [];
  });
  const isCounted = counts.length > 0 && props.view.connection.status !== 'loading';
  return `Review the driver's flags${isCounted ? `, ${counts.join(' and ')}` : ''}`;
});
</script>

<template>
  <FoldedPreview :title="title" class="mt-15" data-testid="hetzner-review">
    <ul data-testid="hetzner-problems">
      <li
        v-for="(problem, index) in view.problems"
        :key="index"
        :data-code="problem.code"
        :data-severity="problem.severity"
      >
        <SeverityIcon :severity="problem.severity" /> {{ problem.message }}
      </li>
    </ul>
    <pre data-testid="hetzner-flags">{{ `${view.flags.command}\n` }}<component
        :is="TAGS[line.change ?? 'same']"
        v-for="(line, index) in view.flags.lines"
        :key="index"
        class="flag"
      >{{ `${line.text}\n` }}</component></pre>
    <p class="text-label">{{ view.flags.notes.join(' ') }}</p>
  </FoldedPreview>
</template>

<style scoped>
ul {
  list-style: none;
  margin: 0;
  padding: 0;
}

li {
  display: flex;
  gap: 6px;
  line-height: 18px;
  margin-bottom: 10px;
  overflow-wrap: anywhere;
}

.flag {
  display: block;
  padding-left: 2ch;
}

ins {
  background: var(--success-banner-bg);
  text-decoration: none;
}

del {
  background: var(--error-banner-bg);
}
</style>
