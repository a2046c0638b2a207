import { defineForm } from './form';
import { registerListColumns, type NodeDriverModule } from './host/rancher';
import { defineParts } from './parts';

define('ui/components/driver-hetzner/component', ['exports', 'shared/mixins/node-driver'], (
  exported: { default: unknown },
  nodeDriver: NodeDriverModule,
) => {
  registerListColumns(nodeDriver);
  exported.default = defineForm(nodeDriver.default, defineParts());
});
