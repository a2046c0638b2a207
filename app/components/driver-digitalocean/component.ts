import Component from '@ember/component';
import NodeDriver from '../../host/node-driver';
import type NodeTemplate from '../../models/nodetemplate';
import type GlobalStore from '../../services/global-store';

/** The picker's first driver. It is here for what it leaves on the model that all drivers share. */
export default class DriverDigitalOcean extends Component.extend(NodeDriver) {
  declare model: NodeTemplate;
  declare globalStore: GlobalStore;

  override bootstrap(): void {
    const credentials = this.globalStore.all('cloudCredential').toArray();
    this.model.setProperties({
      digitaloceanConfig: this.globalStore.createRecord({ type: 'digitaloceanConfig' }),
      cloudCredentialId: credentials.find((one) => 'digitaloceancredentialConfig' in one)?.id,
    });
  }
}
