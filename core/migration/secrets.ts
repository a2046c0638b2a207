// Free text has no schema, so a secret is known by its shape or by what it is called.

export const REDACTED = 'REDACTED';
export const PUT_SECRET_BACK = `A secret now reads ${REDACTED}. Put it back, or deliver it in another way.`;

/** How the name of a secret ends. `secretName` and `token-file` only point at one. */
const CALLED = String.raw`(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd?|dsn)|secret|token|credentials?|(?:api|access|auth|activation|encryption|license|master|private|secret)[_.-]?key)`;
const SECRET_NAME = new RegExp(`${CALLED}$`, 'i');

/** Switches, variables, paths and the starts of structures. */
const HARMLESS = String.raw`(?!["']?(?:(?:true|false|null)\b|\$[{(A-Z_]+[A-Z_})"]|[{[|>]|/(?:etc|var|run|root|opt)/))`;
const QUOTED = String.raw`"[^"\n]+"|'[^'\n]+'`;

/** What is captured stays. */
const PATTERNS = [
  /(:\/\/)[^\s/"']+(?=@)/g,
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n)*)[^-]*[^-\s]/g,
  // The lines of a block, as in cloud-init's `chpasswd: {list: |`.
  new RegExp(
    String.raw`((?:${CALLED}|chpasswd:\s+(?:expire:.*\s+)?list)["']?: *[|>][-+]?\r?\n( +))\S.*(?:\r?\n\2.*)*`,
    'gi',
  ),
  new RegExp(String.raw`(${CALLED}["']?: +)(?=\S)${HARMLESS}(?:${QUOTED}|[^\s"'][^\r\n,}"']*)`, 'gi'),
  new RegExp(
    String.raw`(${CALLED}(?:=|":)|--[\w-]{0,40}${CALLED} +|\bBearer +)${HARMLESS}(?:${QUOTED}|[^\s"'-][^\s"']*)`,
    'gi',
  ),
  // A container's variable.
  new RegExp(String.raw`(${CALLED}["']?,?\s+"?value"?: *)(?=\S)${HARMLESS}(?:${QUOTED}|[^\r\n,}]+)`, 'gi'),
  /(\becho +["']?[\w-]+:)[^\s"']+(?=["']? *\| *(?:sudo )?chpasswd)/g,
  // Hetzner's tokens. Checksums are hexadecimal, and wrapped base64 has its line to itself.
  /([^\s+/a-zA-Z\d] *|[a-zA-Z\d] +|^)(?![\da-f]{64})[a-zA-Z\d]{64}(?![+/=a-zA-Z\d])/g,
];

/** Most values are one short word, which no pattern matches. */
const WORD = /^[\w./-]{0,63}$/;

export function withoutSecrets(text: string): string {
  if (WORD.test(text)) return text;
  const replace = (whole: string, kept: string): string => {
    const [quote = ''] = /^["']/.exec(whole.slice(kept.length)) ?? [];
    return kept + quote + REDACTED + quote;
  };
  return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, replace), text);
}

export function isSecretSetting(name: string, value: string): boolean {
  return SECRET_NAME.test(name) && !/^(true|false|)$/.test(value);
}

/** A variable can be called anything, so only those that are known to be plain keep their values. */
export function isSecretVariable(name: string, value: string): boolean {
  const isPlain =
    /^(\w+_proxy|tz|lang|go[a-z]+|\w*log_?level)$/i.test(name) || /^(true|false|\d{0,5})$/.test(value);
  return !isPlain || isSecretSetting(name, value);
}
