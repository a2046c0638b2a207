import { afterPatch, NO_EDITS, outcomeOf } from '../edit/edits';
import { inheritedFrom } from '../edit/inheritance';
import type { Member } from '../edit/member';
import { describeReplacement } from '../form/changes';
import type { FormView, SaveSummary } from '../form/view';
import { maskTokens } from '../tokens';
import { Session } from './session';

/** What only pools need, apart from `Session` so that a template's form carries none of it. */
export class PoolsSession extends Session {
  override get summary(): SaveSummary {
    const { members, tokens } = this.evaluation;
    const replacements = members.flatMap((result) => {
      const replacement = describeReplacement(result, tokens);
      return replacement?.nodes
        ? { ...replacement, pool: maskTokens(result.member.current?.pool?.name ?? '') }
        : [];
    });
    return { ...super.summary, replacements };
  }

  override viewOf(id: string): FormView | undefined {
    const result = this.resultOf(id);
    const view = super.viewOf(id);
    if (!result || !view) return undefined;
    const replacement = describeReplacement(result, this.evaluation.tokens);
    return { ...view, replacement, capacity: result.subject.capacity };
  }

  /** A pool that is added takes over some values of the cluster's first. */
  protected override welcome(member: Member): void {
    super.welcome(member);
    const first = this.page.members.find(({ current }) => current);
    if (member.mode !== 'create' || !first || first === member) return;
    const { config } = outcomeOf(first, this.editsOf(first), this.world);
    this.edits.set(member.id, afterPatch(member, NO_EDITS, this.world, inheritedFrom(config)));
  }
}
