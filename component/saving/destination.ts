import type { SaveHost } from '../../core/forms';
import type { NodeTemplate } from '../host/rancher';

/** How a template gets to Rancher: as a new one, or over the stored one. */
export interface Destination extends Pick<SaveHost, 'read' | 'holds'> {
  beforeWrite?(): void;
  /** What a request whose reply was lost has created. */
  created?: NodeTemplate;
}
