import type { Subject } from '../checks/problem';
import { minimumRelease } from '../driver/compatibility';
import { hasSameEffect, type Config } from '../driver/config';
import { CREATE_COMMAND, flagsOf, formatFlag, TOKEN_MASK, type Flag } from '../driver/flags';
import type { FlagLine, FlagPreview } from './view';

/** Rancher shows a template's missing keys at their defaults, so such a flag may not be stored at all. */
function mayBePadding({ driver, engine }: Subject, { key, value }: Flag): boolean {
  return (
    engine === 'rke1' && key !== 'serverType' && value !== undefined && driver.schema[key]?.default === value
  );
}

function oldBinaryNote(subject: Subject, before: Flag[], after: Flag[]): string | undefined {
  const certain = before.filter((flag) => !mayBePadding(subject, flag)).map(({ name }) => name);
  const added = after.filter(
    ({ key, name }) => !certain.includes(name) && !hasSameEffect(subject.config[key], subject.stored?.[key]),
  );
  const names = [...new Set(added.filter(({ key }) => key !== 'apiToken').map(({ name }) => name))];
  if (subject.engine !== 'rke1' || !names.length) return undefined;
  return `This edit adds ${names.join(', ')}. A cluster that is older than the last driver upgrade keeps the old driver binary until Rancher's pods are replaced, and cannot add nodes if that binary lacks a flag.`;
}

export function previewFlags(subject: Subject, ignoredKeys: readonly string[] = []): FlagPreview {
  const { config, stored, engine, hasHiddenToken } = subject;
  // Rancher adds a template's hidden token as a flag. A pool's goes through the environment.
  const flags = (of: Config): Flag[] =>
    flagsOf(
      engine === 'rke1' && hasHiddenToken ? { ...of, apiToken: of.apiToken || TOKEN_MASK } : of,
      engine,
    ).filter(({ key }) => !ignoredKeys.includes(key));
  const [before, after] = [flags(stored ?? config), flags(config)];
  const texts = (of: Flag[]): string[] => of.map((flag) => formatFlag(flag, engine));
  const [oldTexts, newTexts] = [texts(before), texts(after)];
  const lines = [
    ...newTexts.map((text): FlagLine => (oldTexts.includes(text) ? { text } : { text, change: 'added' })),
    ...oldTexts
      .filter((text) => !newTexts.includes(text))
      .map((text): FlagLine => ({ text, change: 'removed' })),
  ];

  const release = minimumRelease(config);
  const notes = [
    release ? `Needs driver ${release} or later.` : 'No upstream driver release accepts these flags.',
  ];
  if (stored && after.some((flag) => mayBePadding(subject, flag))) {
    notes.push('Rancher also shows defaults that it has not stored, and passes only those that it has.');
  }
  return {
    command: CREATE_COMMAND,
    lines,
    minimumRelease: release,
    notes,
    oldBinaryNote: stored && oldBinaryNote(subject, before, after),
  };
}
