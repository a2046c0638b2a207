import fc from 'fast-check';

/** Cloud-init in the shapes that people write, each with a place for the address script. */
export const OWN_TEXTS = {
  nothing: '',
  'no runcmd': '#cloud-config\n# Tools\npackages:\n  - jq\n',
  'indented items': '#cloud-config\nruncmd:\n  - echo hello\n',
  'unindented items': '#cloud-config\nruncmd:\n- echo hello\n- [echo, again]\npackages: [jq]\n',
  'a flow list': '#cloud-config\nruncmd: [echo hello, "echo again"]\n',
  'an empty flow list': '#cloud-config\nruncmd: []',
  'an empty runcmd': '#cloud-config\nruncmd:\npackages: [jq]\n',
  'a document marker and CRLF': '#cloud-config\r\n---\r\nruncmd: # late\r\n\r\n    - echo hello\r\n',
  'a block without a final newline':
    '#cloud-config\nwrite_files:\n  - path: /etc/motd\n    content: |\n      runcmd:',
  'a script': '#!/bin/sh\necho hello\n',
};

const filler = fc.constantFrom('', '', '\n', '# a note\n', '      # runcmd: [old]\n', '  \n');
const command = fc.constantFrom(
  'echo hello',
  '"echo a: b"',
  '[sh, -c, "echo $&"]',
  'range=192.168.0.0/16 distribution=k3s true',
  '|\n>if true; then\n>  echo a\n>fi',
  '>-\n>echo folded',
  '|+\n>echo kept\n',
);

const blockList = fc
  .tuple(fc.constantFrom('', ' ', '  ', '    '), fc.array(command, { maxLength: 3 }), filler)
  .map(([indent, commands, before]) => {
    const items = commands.map((each) => `${indent}- ${each.replaceAll('\n>', `\n${indent}  `)}\n`);
    return `\n${before}${items.join('')}`;
  });

const runcmd = fc
  .tuple(
    fc.constantFrom('runcmd:', 'runcmd:', '"runcmd":', 'runcmd :'),
    fc.oneof(
      {
        weight: 3,
        arbitrary: fc.tuple(fc.constantFrom('', ' ', ' # last'), blockList).map((p) => p.join('')),
      },
      fc.constantFrom(' []\n', ' [ls, "echo a"]\n', ' [\n  ls, # first\n  [echo, a],\n  ]\n'),
    ),
  )
  .map((parts) => parts.join(''));

const OTHER_KEYS = [
  'packages: [jq]\n',
  'bootcmd:\n- echo early\n',
  'package_update: true\n',
  'final_message: >\n  Done:\n',
  'write_files:\n  - path: /etc/motd\n    content: |\n      runcmd:\n        - no command\n',
  'users:\n',
];

const cloudConfig = fc
  .record({
    header: fc.constantFrom('#cloud-config\n', '#cloud-config\n---\n', '#cloud-config # mine\n\n--- # a\n'),
    gap: filler,
    keys: fc.shuffledSubarray(OTHER_KEYS),
    commands: fc.option(runcmd, { nil: '' }),
    at: fc.nat(OTHER_KEYS.length),
    lineEnd: fc.constantFrom('\n', '\n', '\r\n'),
  })
  .map(({ header, gap, keys, commands, at, lineEnd }) =>
    [header, gap, ...keys.slice(0, at), commands, ...keys.slice(at)].join('').replaceAll('\n', lineEnd),
  );

const script = fc
  .tuple(
    fc.constantFrom('#!/bin/sh\n', '#!/usr/bin/env bash\n'),
    fc.array(fc.constantFrom('set -u\n', '# a note\n', '\n', 'echo "$&"\n', 'runcmd:\n')),
  )
  .map(([first, lines]) => first + lines.join(''));

export const ownText = fc
  .tuple(fc.oneof({ weight: 6, arbitrary: cloudConfig }, script), fc.boolean())
  .map(([text, isCut]) => (isCut ? text.replace(/\r?\n$/, '') : text));
