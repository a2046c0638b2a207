import { cpSync, readFileSync, writeFileSync, appendFileSync } from 'node:fs';
import path from 'node:path';
import { BUILD, ROOT } from '../../scripts/project';
import { filesIn } from '../../scripts/releases/checksums';

const APP = path.join(ROOT, 'app');

/** Redefines each of the stand-in's templates from its source, since precompiled ones fit only 3.24. */
function templateModules() {
  return filesIn(APP)
    .filter((name) => name.endsWith('.hbs'))
    .map((name) => {
      const moduleName = JSON.stringify(`ui/${name.replace(/\.hbs$/, '')}`);
      const source = JSON.stringify(readFileSync(path.join(APP, name), 'utf8'));
      return `define(${moduleName}, [], () => ({ default: Ember.HTMLBars.compile(${source}) }));`;
    });
}

/** Copies the built stand-in into a folder, with an Ember from embers/ in place of its own. */
export function buildOnOlderEmber(folder: string, version: string, build: string) {
  const dist = path.join(__dirname, `embers/node_modules/ember-${version}/dist`);
  const scripts = [build, 'ember-template-compiler.js'].map((name) => readFileSync(path.join(dist, name)));

  cpSync(path.join(BUILD, 'app'), folder, { recursive: true });
  writeFileSync(path.join(folder, 'assets/ember.js'), scripts.join('\n;'));
  // The application starts to render only once the whole page has loaded, so the last definition counts.
  appendFileSync(path.join(folder, 'assets/ui.js'), `\n;${templateModules().join('\n')}`);
}
