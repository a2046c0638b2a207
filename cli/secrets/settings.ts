import { isMapping, text } from '../../core/facts';
import { anyOf, isPlain, matching, NOTHING, PATH, whole, type Filter } from './allowed';

// What may be printed of values that people name themselves: flags, variables and an ingress controller's options.

/** A switch, or a small number with any unit. */
const AMOUNT = matching(/^(true|false|\d{1,5}(\.\d+)?(%|[a-zA-Z]{1,2})?|(\d{1,3}[hms])+)$/);

/** No name that says it is a secret's passes by its value's shape, since a PIN is a small number too. */
const MAY_NAME_SECRET = /pass|pin$|pw|secret|key$|token$/i;

/** The flags and options whose values are names, lists, amounts or addresses. */
const PLAIN_FLAG = new RegExp(
  `^(${[
    '(enable|disable)-admission-plugins|feature-gates|runtime-config|authorization-mode|api-audiences',
    'audit-log-(format|mode|max\\w+)|tls-(cipher-suites|min-version)|ssl-(ciphers|protocols)',
    'oidc-(issuer-url|client-id|\\w+-(claim|prefix))|service-account-issuer|cloud-provider',
    'eviction-[\\w-]+|(system|kube)-reserved|proxy-mode|ipvs-scheduler|cgroup-driver|\\w+-manager-policy',
    'quota-backend-bytes|snapshot-count|auto-compaction-\\w+|listen-metrics-urls|[\\w-]*(address|cidr)',
  ].join('|')})$`,
);
const PLAIN_VARIABLE = /^((https?|no|all)_proxy|tz|lang|go(gc|memlimit|maxprocs|debug)|\w*log_?level)$/i;

function valueOf(name: string, value: unknown, place: string, withheld: string[]): unknown {
  const isListed = (PLAIN_FLAG.test(name) || PLAIN_VARIABLE.test(name)) && !text(value).includes('@');
  const isAllowed = isListed
    ? (): boolean => isPlain(text(value))
    : MAY_NAME_SECRET.test(name)
      ? matching(/^(true|false)$/)
      : anyOf(AMOUNT, PATH);
  return whole(isAllowed)(value, `${place} (${name})`, withheld);
}

/** A text of the form `name=value`. */
export const ASSIGNMENT: Filter = (entry, place, withheld) => {
  const [, name, value] = /^([\w.-]{1,63})=([^]*)/.exec(text(entry)) ?? [];
  return name ? `${name}=${valueOf(name, value, place, withheld)}` : NOTHING(entry, place, withheld);
};

/** An object with a `name` and a `value`. */
export const VARIABLE: Filter = (entry, place, withheld) => {
  if (!isMapping(entry) || !isPlain(text(entry.name))) return NOTHING(entry, place, withheld);
  return { name: entry.name, value: valueOf(text(entry.name), entry.value, place, withheld) };
};

/** A mapping of names to values. */
export const OPTIONS: Filter = (options, place, withheld) => {
  if (!isMapping(options) || !Object.keys(options).every(isPlain)) return NOTHING(options, place, withheld);
  const entries = Object.entries(options).map(([name, value]) => [
    name,
    valueOf(name, value, place, withheld),
  ]);
  return Object.fromEntries(entries);
};
