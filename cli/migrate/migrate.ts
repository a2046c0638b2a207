import { ALIAS_REQUIREMENT } from '../../core/cluster/installation';
import { listOf, textOf, type Config } from '../../core/driver/config';
import { problemsOf, type Target } from '../audit/audit';
import { describeProblem } from '../audit/report';
import { MACHINE_CONFIG, RANCHER_NAMESPACE, type Stored } from '../input/stored';
import { toYaml } from '../yaml';
import { convertConfig } from './config';
import { note, type Note } from './note';
import { poolEntry, poolLabels } from './pool';

const POOL_HEADING = "For the cluster's spec.rkeConfig.machinePools. Add the quantity and the roles.";

/** One YAML document, with the pool entry as a comment, and all that differs from the template or is still wrong. */
export function migrate(template: Stored, name: string, target: Target): { yaml: string; notes: Note[] } {
  const notes: Note[] = [];
  const config = convertConfig(template, target, notes);
  const converted: Stored = {
    ...template,
    engine: 'rke2',
    config,
    labels: poolLabels(template, notes),
    dockerInstallUrl: undefined,
  };
  const pool = poolEntry(converted, name);
  const problems = problemsOf(converted, target);

  const comment = `${POOL_HEADING}\n${toYaml([pool])}`.replace(/.*\n/g, '# $&');
  return {
    yaml:
      toYaml({ ...MACHINE_CONFIG, metadata: { name, namespace: RANCHER_NAMESPACE }, ...config }) + comment,
    notes: [
      ...notes,
      ...engineNotes(template, config),
      ...problems.map((problem) => note(problem.severity, describeProblem(problem))),
    ],
  };
}

/** What is lost between the engines although no field of the config changes. */
function* engineNotes({ otherSettings, hadPastedToken }: Stored, config: Config): Iterable<Note> {
  if (otherSettings.length)
    yield note('dropped', `${otherSettings.join(', ')}: A machine config has no such setting.`);
  if (textOf(config, 'userData')) yield note('warning', `userData: ${ALIAS_REQUIREMENT}`);

  const networks = listOf(config, 'networks');
  if (networks.join() !== [...networks].sort().join()) {
    yield note(
      'warning',
      'networks: RKE2 sorts this list, so another network may give the first private address.',
    );
  }
  if (hadPastedToken) {
    yield note(
      'error',
      'A token was pasted into this template, and now reads REDACTED. Replace or remove that text.',
    );
  }
}
