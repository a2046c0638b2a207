import type { Finding } from '../../core/checks/finding';
import { isSameData, setKeysOf } from '../../core/driver/config';
import type { Key } from '../../core/driver/fields';
import { hasField, type DriverSchema } from '../../core/driver/schema';
import type { Member } from '../../core/edit/member';
import type { Change, Repairer } from '../../core/edit/repairs';
import type { Stored } from '../input/stored';
import type { Plan } from './plan';
import { mayHoldToken } from './tokens';

/** Cloud-init can hold other secrets, so it is only printed where it changes. */
const UNTESTED: Key[] = ['apiToken', 'userData', 'additionalUserData'];

function isPrintable({ key, from, to }: Change, { hadPastedToken }: Stored): boolean {
  return key !== 'apiToken' && !mayHoldToken([from, to], hadPastedToken);
}

/** Defaults are left out, since `/v3` also shows those that are not stored. */
function chosenKeysOf({ config, hadPastedToken }: Stored, schema: DriverSchema): Key[] {
  return setKeysOf(config).filter(
    (key) =>
      hasField(schema, key) &&
      !UNTESTED.includes(key) &&
      !isSameData(config[key], schema[key]?.default) &&
      !mayHoldToken(config[key], hadPastedToken),
  );
}

/** The edits of a template or machine config. */
export function configEdits(
  stored: Stored,
  schema: DriverSchema,
  repairer: Repairer,
  member: Member,
): Pick<Plan, 'edits' | 'expected' | 'withheld'> {
  const withheld = new Map<string, Finding>();
  const { changes } = repairer.ofMember(member, (finding, next) => {
    if (next.every((change) => isPrintable(change, stored))) return true;
    withheld.set(`${finding.code} ${finding.field}`, finding);
    return false;
  });

  const isTemplate = stored.engine === 'rke1';
  const pathOf = (key: Key): string[] => (isTemplate ? ['hetznerConfig', key] : [key]);
  // Kubernetes fills a machine config's absent keys with their defaults.
  const heldAt = (key: Key): unknown =>
    isTemplate || key in stored.config ? stored.config[key] : schema[key]?.default;
  const tested = new Set([...changes.map(({ key }) => key), ...chosenKeysOf(stored, schema)]);
  return {
    edits: changes.map(({ key, from, to, finding }) => ({ path: pathOf(key), from, value: to, finding })),
    expected: [...tested].map((key) => ({ path: pathOf(key), value: heldAt(key) })),
    withheld: [...withheld.values()],
  };
}
