import { counted, listsOf, oneProject, maskTokens, textOf } from '../../core/facts';
import { bySeverity, Migration, note, type Answers } from '../../core/migrating';
import { ALIAS_REQUIREMENT, catalogueWith, EMPTY_DRAFT, plan, type World } from '../../core/planning';
import { titleOf } from '../audit/report';
import type { Outcome } from '../audit/run';
import { notesOf } from '../cluster/findings';
import { manifestsOf } from '../cluster/manifests';
import { hcloudCommandsOf, hetznerStep, isAnyAbsent, secretStep, writeScript } from '../cluster/steps';
import { InputError } from '../errors';
import type { Fleet } from '../input/fleet';
import { printable } from '../terminal';
import { linkRke1, type Rke1Fleet } from './links';
import { printAll } from './report';

function* gapsIn({ skipped, unusedTemplates, absent }: Rke1Fleet): Iterable<string> {
  for (const cluster of skipped) {
    const lack = cluster.pools.length ? 'no Hetzner template for its pools' : 'no node pool of it';
    yield `Skipped the cluster ${titleOf(cluster)}: the input has ${lack}.`;
  }
  for (const id of absent)
    yield `error: Node pools belong to ${printable(id)}, which is no RKE1 Cluster in the input. Add it.`;
  if (unusedTemplates) yield `Left out ${counted(unusedTemplates, 'template')} that no cluster uses.`;
}

/** Turns each RKE1 cluster, with its pools and their templates, into machine configs and a Cluster. */
export async function migrateClusters(
  fleet: Fleet,
  world: World,
  existing: readonly string[],
  answers: Answers,
  script?: string,
): Promise<Outcome> {
  const linked = linkRke1(fleet);
  if (!linked.clusters.length) {
    throw new InputError(
      '--kubernetes-version needs an RKE1 Cluster with its NodePools and their Hetzner NodeTemplates in the input. Leave it out to convert templates alone.',
    );
  }
  // All are converted first, so that a value of the wrong type leaves no half of a fleet in the output.
  const migration = new Migration(answers, world, existing);
  const converted = linked.clusters.map((old) => ({ old, ...migration.convert(old) }));

  if (script)
    await writeScript(
      script,
      converted.flatMap(({ resources, recipe }) => hcloudCommandsOf(resources, recipe)),
    );
  const { catalogue } = listsOf(world.catalogues, undefined);
  const failing = await printAll(converted, ({ old, cluster, recipe, resources, notes }) => {
    const prepared = { ...world, catalogues: oneProject(catalogueWith(resources, catalogue)) };
    const hasUserData = cluster.pools.some(({ config = {} }) => textOf(config, 'userData'));
    const all = [
      ...notes,
      ...(hasUserData ? [note('warning', ALIAS_REQUIREMENT)] : []),
      ...(isAnyAbsent(resources)
        ? [note('needed', 'Create what the cluster needs at Hetzner, as shown below.')]
        : []),
      ...notesOf(plan(cluster, EMPTY_DRAFT, prepared)),
    ];
    return {
      title: maskTokens(`cluster ${titleOf(old)} -> ${cluster.name}`),
      yaml: manifestsOf(cluster, recipe),
      notes: all.sort(bySeverity).map(({ severity, text }) => note(severity, maskTokens(text))),
      step: [hetznerStep(resources, recipe, script), secretStep(cluster, recipe)]
        .filter(Boolean)
        .join('\n\n'),
    };
  });
  const total = `Converted ${counted(converted.length, 'cluster')}: ${failing} with something needed or to put right.`;
  // Where the input has no other driver's templates, those that a cluster lacks may well be Hetzner's.
  const lacksTemplates = !fleet.otherDrivers && linked.skipped.some(({ pools }) => pools.length);
  const hasErrors = failing > 0 || linked.absent.length > 0 || lacksTemplates;
  return { hasErrors, notes: [...gapsIn(linked), total].map((text) => maskTokens(text)) };
}
