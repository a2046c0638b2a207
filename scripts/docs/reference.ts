import { CODES } from '../../core/model/codes';
import {
  FIELDS,
  IMAGES_TOLERATED_BESIDE_ID,
  IMAGES_TOLERATED_BY_COSMOABDON,
  type Field,
  type Key,
} from '../../core/driver/fields';
import { OTHER_RELEASES } from '../../core/driver/others';
import { flagName } from '../../core/driver/flags';
import { RECOMMENDED_RELEASE, RELEASES, type ReleaseRange } from '../../core/driver/releases';
import { titleOf } from '../../core/driver/titles';
import { LAYOUT } from '../../core/view/layout';

const GENERATED = '<!-- Written by `npm run docs` from the tables in core/. -->';

const code = (text: string): string => `\`${text}\``;

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function releases({ since, until }: Partial<ReleaseRange>): string {
  return until ? `${since} to ${until}` : `from ${since}`;
}

function control(key: Key): string {
  for (const { title, controls } of LAYOUT) {
    const spec = controls.find((each) => each.key === key || each.covers?.includes(key));
    if (spec) return spec.legacy ? 'only when stored' : `${title}: ${titleOf(spec.key, 'rke1')}`;
  }
  return 'API Token';
}

function fieldRow([key, field]: [Key, Field]): string[] {
  const flag = field.misnamedFlag ? `${code(`--${field.misnamedFlag}`)} (\\*)` : code(flagName(key));
  const defaults = Object.entries(field.defaults ?? {}).map(
    ([since, value], index) => `${value ? code(value) : 'empty'}${index ? ` from ${since}` : ''}`,
  );
  return [
    code(key),
    flag,
    field.type,
    field.only?.join(', ') ?? releases(field),
    defaults.join(', '),
    control(key),
  ];
}

function fieldsPage(): string {
  const tolerated = IMAGES_TOLERATED_BESIDE_ID.map((row) => [releases(row), row.names.map(code).join(', ')]);
  return `# Fields and flags

${GENERATED}

Rancher derives its fields from the flags of the installed driver. The forms offer what that schema has, and say which release a missing option needs. A field of an unknown driver gets a plain control under Advanced. Use driver ${RECOMMENDED_RELEASE}.

${table(['Key', 'Flag', 'Type', 'Driver', 'Default', 'In the form'], (Object.entries(FIELDS) as [Key, Field][]).map(fieldRow))}

(\\*) Rancher turns the key back into another flag, which the driver does not define, so any value fails the node.

Text and integers are stored as strings. An absent key, \`null\`, \`""\`, \`false\` and \`[]\` yield no flag; \`"0"\` does. Rancher stores the defaults with each new template or pool, so they become flags too.

## An image name beside an image id

The forms store one of \`image\` and \`imageId\`. The driver refuses both together, but for these names:

${table(['Driver', 'Tolerated `image`'], [...tolerated, ['cosmoabdon', IMAGES_TOLERATED_BY_COSMOABDON.map(code).join(', ')]])}

## Known releases

Upstream: ${RELEASES.join(', ')}.

[Other drivers](install.md#another-driver): ${OTHER_RELEASES.map(code).join(', ')}.
`;
}

function problemsPage(): string {
  const rows = Object.entries(CODES).map(([name, meaning]) => [code(name), meaning]);
  return `# Problem codes

${GENERATED}

An **error** will make creating a node, or its joining, fail; a **warning** may. In the forms an error blocks saving, unless it was already stored and the edit has not made it worse. Some codes are errors in one setting and warnings in another. Codes are stable; messages may change.

The codes from \`driver-name\` on are about a pool's cluster and installation. The RKE1 form reports none of those.

${table(['Code', 'Meaning'], rows)}
`;
}

/** Markdown by path. */
export function referencePages(): Record<string, string> {
  return { 'docs/fields.md': fieldsPage(), 'docs/problems.md': problemsPage() };
}
