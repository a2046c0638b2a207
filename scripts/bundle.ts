import { copyFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { minify } from 'terser';
import { privateNames } from './private-names';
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
        .replace(/\s*\n\s*/g, ' ')
        .trim(),
      loader: 'text',
    }));
  },
};

/** The loader's warnings and events, for which nothing listens. */
const UNHEARD = /^ +(throwWarning\(state, |state\.listener\().*$/gm;

/** Names that only js-yaml's loader uses. */
const YAML_PROPERTIES =
  /^(line(Start|Indent)|anchorMap(Transactions)?|tagMap|typeMap|implicitTypes|compiled(Implicit|TypeMap)|firstTabInLine|checkLineBreaks|(max)?[tT]otalMergeKeys|maxDepth|onWarning)$/;

/** js-yaml's own module cannot be tree-shaken. So only its loader is taken, and `component/yaml/` is what that requires. */
const yamlLoaderOnly: Plugin = {
  name: 'yaml-loader-only',
  setup({ onLoad }): void {
    const parts = JSON.stringify(path.join(COMPONENT, 'yaml'));
    onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: "export { load } from '../lib/loader.js';" }));
    onLoad({ filter: /js-yaml.lib.loader\.js$/ }, async (file) => ({
      contents: (await readFile(file.path, 'utf8'))
        .replace(/^const (\w+) = require\(.*$/gm, `import { $1 } from ${parts};`)
        .replace(UNHEARD, '')
        .replace(/^module\.exports\.(\w+) = .*$/gm, 'export { $1 };'),
    }));
  },
};

/** Terser's choice of names and its inlining save another 2 KB gzipped. ASCII reads the same under any charset. */
async function shrink(file: string, sources: readonly string[]): Promise<void> {
  const { code = '' } = await minify(await readFile(file, 'utf8'), {
    ecma: 2020,
    compress: { passes: 2, pure_getters: true, comparisons: false, lhs_constants: false },
    mangle: {
      properties: { regex: new RegExp(`${YAML_PROPERTIES.source}|^(${privateNames(sources).join('|')})$`) },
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
    plugins: [templatesAsText, yamlLoaderOnly],
    // A release carries the licences in a file of their own.
    legalComments: 'none',
    metafile: true,
  });
  const sources = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([source]) => path.resolve(ROOT, source));

  await shrink(path.join(outputFolder, 'component.js'), sources);
  await copyFile(path.join(sourceFolder, ICON), path.join(outputFolder, ICON));
  return sources;
}
