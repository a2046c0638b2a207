import { copyFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { minify } from 'terser';
import { ROOT, VERSION } from './project';

const COMPONENT = path.join(ROOT, 'component');
const ICON = 'hetzner.svg';

/** Rancher compiles the template itself, because a precompiled one fits only one Ember release. */
const templatesAsText: Plugin = {
  name: 'templates-as-text',
  setup({ onLoad }): void {
    onLoad({ filter: /\.hbs$/ }, async (file) => ({
      contents: (await readFile(file.path, 'utf8'))
        .replace(/\{\{! .*?\}\}/g, '')
        .replace(/\s*\n\s*/g, '\n')
        .trim(),
      loader: 'text',
    }));
  },
};

/** The options with which one of js-yaml's types writes its values. */
const WRITER_OPTIONS =
  /^ {2}(predicate|represent|styleAliases|defaultStyle|instanceOf): ([\w']+|\{$.*?^ {2}\}),?$/gms;

/** Dates and binary data are still checked, but stay text, since no rule reads one. */
const DECODERS = /^ {2}construct: constructYaml(Binary|Timestamp),?$/m;

/** In place of js-yaml's modules that format errors or check a user's own types: just what its loader reads of them. */
const STAND_INS: Record<string, string> = {
  snippet: '() => null',
  common:
    "{ isObject: (value) => typeof value === 'object' && value !== null, repeat: (text, count) => text.repeat(Math.max(count, 0)) }",
  exception: 'function (reason, mark) { return Object.assign(new Error(reason), { reason, mark }); }',
  type: 'function (tag, options) { return { tag, resolve: () => true, construct: (data) => data, ...options }; }',
  schema: `function Schema({ implicit = [], explicit = [] }) {
    const compiledTypeMap = { scalar: {}, sequence: {}, mapping: {}, fallback: {}, multi: { scalar: [], sequence: [], mapping: [], fallback: [] } };
    for (const type of [...implicit, ...explicit]) compiledTypeMap[type.kind][type.tag] = compiledTypeMap.fallback[type.tag] = type;
    const extend = (more) => Schema({ implicit: [...implicit, ...more.implicit], explicit: [...explicit, ...(more.explicit ?? [])] });
    return { compiledImplicit: implicit, compiledTypeMap, extend };
  }`,
};

/** The loader's warnings and events, for which nothing listens. */
const UNHEARD = /^ +(throwWarning\(state, |state\.listener\().*$/gm;

/** Names that only js-yaml's loader uses. */
const YAML_PROPERTIES =
  /^(line(Start|Indent)|anchorMap(Transactions)?|tagMap|typeMap|implicitTypes|compiled(Implicit|TypeMap)|firstTabInLine|checkLineBreaks|(max)?[tT]otalMergeKeys|maxDepth|onWarning)$/;

/** Names that only core/ uses: no template, host or reply knows them. */
const CORE_PROPERTIES = `
  absentFrom aliasDoubt backoffMs copiedLabels diskGb droppedKeys editsOf endsAt fallsBackToPublicIpv4
  firewallsPerServer firstPort hasDefaultRoute hasHiddenToken hasLiveDefaults hasLostToken
  hasOwnSpreadLabel hasPublicAddress inStock inTurn inheritedFrom isAboutToken isAwaitingLists isPassing
  isSendable judgedPage lastPort loadList memoryGb misnamedFlag monthlyPrice networkIds
  newsIn ofCluster ofMember osFlavor osVersion ownServerLabels poolFacts prefersFallback serverCount
  sizeGb sshKeyIds storeOf storedAccount takesIdAsImage takesKeyIdAlone timeoutMs uploadsOwnKeyBesideId
  userDataBytes usesPrivateAddress usesPrivateIp whyDropped whyNoInlineUserData
`
  .trim()
  .split(/\s+/);

/** js-yaml's own module cannot be tree-shaken. Its writer, and the excerpts in its errors, would add 5 KB gzipped. */
const yamlReaderOnly: Plugin = {
  name: 'yaml-reader-only',
  setup({ onLoad }): void {
    onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: "export { load } from '../lib/loader.js';" }));
    for (const [name, standIn] of Object.entries(STAND_INS)) {
      onLoad({ filter: new RegExp(`js-yaml.lib.${name}\\.js$`) }, () => ({
        contents: `module.exports = ${standIn};`,
      }));
    }
    onLoad({ filter: /js-yaml.lib.loader\.js$/ }, async (file) => ({
      contents: (await readFile(file.path, 'utf8')).replace(UNHEARD, ''),
    }));
    onLoad({ filter: /js-yaml.lib.type.\w+\.js$/ }, async (file) => ({
      contents: (await readFile(file.path, 'utf8')).replace(WRITER_OPTIONS, '').replace(DECODERS, ''),
    }));
  },
};

/** Terser's choice of names and its inlining save another 2 KB gzipped. ASCII reads the same under any charset. */
async function shrink(file: string): Promise<void> {
  const { code = '' } = await minify(await readFile(file, 'utf8'), {
    ecma: 2020,
    compress: { passes: 2 },
    mangle: {
      properties: { regex: new RegExp(`${YAML_PROPERTIES.source}|^(${CORE_PROPERTIES.join('|')})$`) },
    },
    format: { ascii_only: true },
  });
  await writeFile(file, code);
}

/** Writes the files that Rancher loads. Resolves to the sources that went into them, as absolute paths. */
export async function buildBundle(outputFolder: string, sourceFolder = COMPONENT): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['index.ts', 'component.css'].map((name) => ({
      in: path.join(sourceFolder, name),
      out: 'component',
    })),
    outdir: outputFolder,
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2020',
    // Otherwise every class field becomes a call to a helper.
    tsconfigRaw: { compilerOptions: { strict: true, useDefineForClassFields: false } },
    define: { BUNDLE_VERSION: JSON.stringify(VERSION) },
    external: [`*${ICON}`],
    plugins: [templatesAsText, yamlReaderOnly],
    // A release carries the licences in a file of their own.
    legalComments: 'none',
    metafile: true,
  });
  await shrink(path.join(outputFolder, 'component.js'));
  await copyFile(path.join(sourceFolder, ICON), path.join(outputFolder, ICON));

  return Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([source]) => path.resolve(ROOT, source));
}
