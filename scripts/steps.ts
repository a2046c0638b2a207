export interface Step {
  name: string;
  /** Steps that must have ended first, whether they passed or not. Those that are not in the run do not count. */
  after?: string[];
}

export interface Outcome {
  step: string;
  passed: boolean;
  seconds: number;
}

/**
 * Runs up to `lanes` steps at a time, always starting the first of the list that is free to start.
 * Every step runs, so that one report shows everything that is wrong.
 */
export async function runSteps(
  steps: Step[],
  lanes: number,
  run: (name: string) => Promise<boolean>,
): Promise<Outcome[]> {
  const waiting = new Set(steps);
  const unfinished = new Set(steps.map(({ name }) => name));
  const running = new Set<Promise<unknown>>();
  const outcomes: Outcome[] = [];

  async function take(step: Step): Promise<void> {
    waiting.delete(step);
    const start = Date.now();
    const passed = await run(step.name);
    outcomes.push({ step: step.name, passed, seconds: Math.round((Date.now() - start) / 1000) });
    unfinished.delete(step.name);
  }

  while (unfinished.size > 0) {
    const free = [...waiting].filter(({ after = [] }) => !after.some((name) => unfinished.has(name)));
    for (const step of free.slice(0, lanes - running.size)) {
      const ending: Promise<unknown> = take(step).finally(() => running.delete(ending));
      running.add(ending);
    }
    if (running.size === 0) throw new Error(`These steps wait for each other: ${[...unfinished].join(', ')}`);
    await Promise.race(running);
  }
  return outcomes;
}
