import { counted, describeDriver, textOf, toYaml } from '../../core/facts';
import { NameGiver, note, poolTemplateOf } from '../../core/migrating';
import { ALIAS_REQUIREMENT, configReferenceTo, type World } from '../../core/planning';
import { problemsOf } from '../audit/audit';
import { describeProblem, titleOf } from '../audit/report';
import type { Outcome } from '../audit/run';
import type { Fleet } from '../input/fleet';
import { MACHINE_CONFIG, RANCHER_NAMESPACE, type Stored } from '../input/stored';
import { printAll, type Result } from './report';

const POOL_HEADING = "For the cluster's spec.rkeConfig.machinePools. Add the quantity and the roles.";

/** The template's part of an entry in a cluster's `machinePools`. Roles and size are not in a template. */
function poolEntry({ labels, taints, credentialId }: Stored, name: string): object {
  return {
    name,
    machineConfigRef: configReferenceTo(name),
    ...(credentialId && { cloudCredentialSecretName: credentialId }),
    ...(Object.keys(labels).length && { labels }),
    ...(taints.length && { taints }),
  };
}

/** One YAML document, with the pool entry as a comment, and all that differs from the template or is still wrong. */
export function migrate(template: Stored, name: string, world: World): Result {
  const { config, labels, notes } = poolTemplateOf(template, world);
  const converted: Stored = { ...template, engine: 'rke2', config, labels, dockerInstallUrl: undefined };
  // Keys after a spread take V8 many times as long.
  const { apiVersion, kind } = MACHINE_CONFIG;
  const manifest = toYaml({ apiVersion, kind, metadata: { name, namespace: RANCHER_NAMESPACE }, ...config });
  const comment = `${POOL_HEADING}\n${toYaml([poolEntry(converted, name)])}`.replace(/.*\n/g, '# $&');
  return {
    title: `${titleOf(template)} -> ${name}`,
    yaml: `---\n${manifest}${comment}`,
    notes: [
      ...notes,
      ...(textOf(config, 'userData') ? [note('warning', `userData: ${ALIAS_REQUIREMENT}`)] : []),
      ...problemsOf(converted, world).map((problem) => note(problem.severity, describeProblem(problem))),
    ],
  };
}

/** Turns each node template into a machine config. */
export async function migrateTemplates(
  fleet: Fleet,
  world: World,
  existing: readonly string[],
): Promise<Outcome> {
  const templates = fleet.stored.filter(({ engine }) => engine === 'rke1');
  const names = new NameGiver(existing);
  const failing = await printAll(templates, (template) =>
    migrate(template, names.give(template.name), world),
  );
  const { clusters, pools } = fleet.rke1;
  const skipped = `${counted(clusters.length, 'RKE1 cluster')} and ${counted(pools.length, 'node pool')}`;
  return {
    hasErrors: failing > 0,
    notes: [
      ...(clusters.length || pools.length
        ? [`The input has ${skipped}. Give --kubernetes-version to convert whole clusters.`]
        : []),
      `Converted ${counted(templates.length, 'template')} for driver ${describeDriver(world.driver)}: ${failing} with errors to put right.`,
    ],
  };
}
