// Reads as much of a shell script as tells whether the lines after it will run.

export interface Exit {
  /** Outside any condition, loop, function or subshell. */
  isCertain: boolean;
  /** It has a status other than 0, so someone meant the node to fail there. */
  isFailure: boolean;
}

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*\\?(['"]?)(\w+)\1/g;
const QUOTED_OR_COMMENT = /\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|\$\{[^}]*\}?|(?<=^|[\s;])#[^\n]*/g;
const TOKEN = /&&|\|\||[;&|()\n]|[^\s;&|()]+/g;

const OPENS = ['if', 'case', 'for', 'while', 'until', '{'];
const CLOSES = ['fi', 'esac', 'done', '}'];
const BEFORE_A_COMMAND = ['then', 'else', 'elif', 'do', '!', 'if', 'while', 'until', '{'];

/** A `<<` whose last line never comes is taken for text, or for arithmetic. */
function withoutHereDocuments(script: string): string {
  const lines = script.split('\n');
  const unindented = lines.map((line) => line.replace(/^\t+/, ''));
  const lastIndices = new Map(unindented.map((line, index) => [line, index]));
  const code: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    code.push(
      (lines[index] ?? '').replace(HERE_DOCUMENT, (start, _, word: string) => {
        if ((lastIndices.get(word) ?? 0) <= index) return start;
        index = unindented.indexOf(word, index + 1);
        return '';
      }),
    );
  }
  return code.join('\n');
}

/** The script without its comments, and with a blank word for each text that is only data. */
function codeOf(script: string): string {
  return withoutHereDocuments(script).replace(QUOTED_OR_COMMENT, (part) =>
    part.startsWith('#') || part === '\\\n' ? ' ' : '_',
  );
}

/**
 * Every `exit` that is a command.
 *
 *   apt-get update; exit 0          certain
 *   [ -e /done ] && exit            not certain
 *   check || exit 1                 not certain, and a failure
 *   echo "exit"; sh -c 'exit 0'     none
 */
export function exitsOf(script: string): Exit[] {
  const tokens = codeOf(script).match(TOKEN) ?? [];
  const exits: Exit[] = [];
  let blocks = 0;
  let subshells = 0;
  let isConditional = false;
  let startsCommand = true;
  for (const [index, token] of tokens.entries()) {
    if (/^[;&|()\n]/.test(token)) {
      if (token === '(') subshells++;
      // A pattern in `case` closes a bracket that was never opened.
      if (token === ')') subshells = Math.max(0, subshells - 1);
      const continuesLine: boolean = token === '\n' && startsCommand && isConditional;
      isConditional = continuesLine || ['&&', '||', '|'].includes(token);
      startsCommand = true;
    } else if (startsCommand) {
      if (OPENS.includes(token)) blocks++;
      if (CLOSES.includes(token)) blocks--;
      if (token === 'exit' && subshells === 0) {
        exits.push({
          isCertain: blocks === 0 && !isConditional,
          isFailure: /^[1-9$_]/.test(tokens[index + 1] ?? ''),
        });
      }
      startsCommand = BEFORE_A_COMMAND.includes(token);
    }
  }
  return exits;
}

/** Whether `set -e` is still in force at the script's end. */
export function stopsOnFailure(script: string): boolean {
  const switches = [
    ...codeOf(script).matchAll(/(?:^|[\n;])[ \t]*set\s+([-+])(?:[a-z]*e[a-z]*\b|o\s+errexit)/g),
  ];
  return switches.pop()?.[1] === '-';
}

/** What dash cannot parse, and so ends the script at. */
const FATAL_BASH = {
  'an array': /(^|\s)\w+\+?=\(/,
  'the keyword function': /(^|[\n;])[ \t]*function\s+\w+/,
  'a here-string': /<<</,
  'process substitution': /(^|\s)[<>]\(/,
  'an arithmetic for loop': /\bfor\s*\(\(/,
};

/** What fails under dash, or under its older releases. */
const FAILING_BASH = {
  'set -o pipefail': /\bset\s+-\w*o\s+pipefail/,
  '[[ … ]]': /(^|\s)\[\[\s/,
  source: /(^|[\n;])[ \t]*source\s/,
};

export function bashSyntaxIn(script: string): { name: string; isFatal: boolean } | undefined {
  const code = codeOf(script);
  const [name] = Object.entries({ ...FATAL_BASH, ...FAILING_BASH }).find(([, form]) => form.test(code)) ?? [];
  return name === undefined ? undefined : { name, isFatal: name in FATAL_BASH };
}
