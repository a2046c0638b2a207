/** Does the thing once, and resolves to the milliseconds that it took, or to what else its title names. */
export type Run = () => Promise<number>;

export interface Comparison {
  title: string;
  ours: Run;
  reference: Run;
  /** How many times as long as the reference ours may take. */
  budget: number;
  rounds: number;
}

export interface Result {
  ours: number;
  reference: number;
  ratio: number;
  budget: number;
  met: boolean;
}

function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** The two take turns at going first, and each ratio is taken within its round, so that a busy moment hits both. */
export async function compare({ ours, reference, budget, rounds }: Comparison): Promise<Result> {
  const times: { ours: number; reference: number }[] = [];
  while (times.length < rounds) {
    times.push(
      times.length % 2 === 0
        ? { ours: await ours(), reference: await reference() }
        : { reference: await reference(), ours: await ours() },
    );
  }
  const ratio = median(times.map((round) => round.ours / round.reference));
  return {
    ours: Math.round(median(times.map((round) => round.ours))),
    reference: Math.round(median(times.map((round) => round.reference))),
    ratio: Number(ratio.toFixed(2)),
    budget,
    met: ratio <= budget,
  };
}
