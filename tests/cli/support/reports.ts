import { cli } from './command';

export async function checkJson(input: string | Buffer, args: string[] = [], env = {}) {
  const result = await cli(['check', '--json', '-', ...args], { input, env });
  if (!result.stdout) throw new Error(result.stderr);
  return { ...result, ...JSON.parse(result.stdout) };
}

/** Those of every cluster and its pools. */
export const problemsIn = ({ clusters }) =>
  clusters.flatMap((each) => [each, ...each.pools]).flatMap(({ problems }) => problems);

/** The code and field of each error, by the name of its template. */
export function errorsOf({ templates }: { templates: any[] }) {
  const errors = templates.map(({ name, problems }) => [
    name,
    problems
      .filter((each: any) => each.severity === 'error')
      .map((each: any) => `${each.code} ${each.field}`),
  ]);
  return Object.fromEntries(errors.filter(([, list]) => list.length));
}

/** A report's entries without where they were read. */
export const unplaced = (entries: any[]) => entries.map((entry) => ({ ...entry, file: '', line: 0 }));
