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
const WRITER_OPTIONS = /^ {2}(predicate|represent|styleAliases): (\w+|\{$.*?^ {2}\}),?$/gms;

/** Dates and binary data are still checked, but stay text, since no rule reads one. */
const DECODERS = /^ {2}construct: constructYaml(Binary|Timestamp),?$/m;

/** js-yaml's own module cannot be tree-shaken. Its writer, and the excerpts in its errors, would add 5 KB gzipped. */
const yamlReaderOnly: Plugin = {
  name: 'yaml-reader-only',
  setup({ onLoad }): void {
    onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: "export { load } from '../lib/loader.js';" }));
    onLoad({ filter: /js-yaml.lib.snippet\.js$/ }, () => ({ contents: 'module.exports = () => null;' }));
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
