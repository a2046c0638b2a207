export interface Option {
  /** The entry of `content` that this option stands for. */
  item: object;
  label: string;
  value: unknown;
  group?: string;
  disabled?: boolean;
}

export interface Menu {
  ungrouped: Option[];
  groups: { name: string; options: Option[] }[];
  /** Every option, in the order shown. */
  options: Option[];
}

/** Keeps the options that hold every word of the search. Those that start with one come first. */
export function menuOf(all: Option[], search: string): Menu {
  const words = search.toLowerCase().trim().split(/\s+/);
  const textsOf = ({ label, group = '' }: Option): string[] => [label.toLowerCase(), group.toLowerCase()];
  const matches = (option: Option): boolean =>
    words.every((word) => textsOf(option).some((text) => text.includes(word)));
  const leads = (option: Option): boolean =>
    words.some((word) => textsOf(option).some((text) => text.startsWith(word)));

  const found = all.filter(matches).sort((a, b) => Number(leads(b)) - Number(leads(a)));
  const ungrouped = found.filter(({ group }) => !group);
  const groups = [...new Set(found.flatMap(({ group }) => group || []))]
    .sort((a, b) => a.localeCompare(b))
    .map((name) => ({ name, options: found.filter(({ group }) => group === name) }));
  return { ungrouped, groups, options: [...ungrouped, ...groups.flatMap(({ options }) => options)] };
}
