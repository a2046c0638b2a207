import { maskTokens } from '../common/tokens';

/** Rancher builds host names from the cluster's name, the pool's name and a suffix, so leave room. */
const MAX_STEM_LENGTH = 40;

/** Hands out names that suit both a Kubernetes object and a pool, each one once. */
export class NameGiver {
  private readonly taken: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(
    taken: readonly string[],
    private readonly maxStemLength = MAX_STEM_LENGTH,
  ) {
    this.taken = new Set(taken);
  }

  give(displayName: string): string {
    const stem = stemOf(displayName, this.maxStemLength);
    let number = this.lastNumbers.get(stem) ?? 1;
    let name = stem;
    while (this.taken.has(name)) {
      number += 1;
      name = `${stem}-${number}`;
    }
    this.lastNumbers.set(stem, number);
    this.taken.add(name);
    return name;
  }
}

export function stemOf(displayName: string, maxLength = MAX_STEM_LENGTH, fallback = 'pool'): string {
  // Cut short and in lower case, a token would no longer be known for one.
  const unaccented = maskTokens(displayName)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replaceAll('ß', 'ss');
  const words = unaccented.match(/[a-z\d]+/g) ?? [fallback];
  return words.join('-').slice(0, maxLength).replace(/-$/, '');
}
