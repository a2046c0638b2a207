import type { Cluster } from '../model/cluster';
import type { Template } from '../model/template';
import type { World } from '../model/world';
import { CONFIG_RULES, MACHINE_CONFIG_RULES } from '../rules';
import { planCluster } from './cluster';
import type { ClusterDraft, TemplateDraft } from './draft';
import type { ClusterPlan, TemplatePlan } from './plan';
import { planTemplate } from './template';

const RULES_BY_ENGINE = { rke1: CONFIG_RULES, rke2: [...CONFIG_RULES, ...MACHINE_CONFIG_RULES] };

type DraftOf<Stored> = Stored extends Cluster ? ClusterDraft : TemplateDraft;
type PlanOf<Stored> = Stored extends Cluster ? ClusterPlan : TemplatePlan;

/** What happens if what is stored becomes what the draft asks for. Pure. With nothing stored, the draft needs a page. */
export function plan<Stored extends Template | Cluster>(
  stored: Stored | undefined,
  draft: DraftOf<Stored>,
  world: World,
): PlanOf<Stored> {
  const subject = (stored ?? draft.page ?? (draft as ClusterDraft).file) as Template | Cluster;
  const planned =
    'pools' in subject
      ? planCluster(stored as Cluster | undefined, draft as ClusterDraft, world)
      : planTemplate(
          stored as Template | undefined,
          draft as TemplateDraft,
          world,
          RULES_BY_ENGINE[subject.engine],
        );
  return planned as PlanOf<Stored>;
}
