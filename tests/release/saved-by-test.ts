import { existsSync, readFileSync } from 'node:fs';
import { module, test } from 'qunit';
import { DIST } from '../../scripts/project';
import { pinOf } from '../../scripts/releases/pins';
import { publishedReleases, type SavedBy } from '../../scripts/releases/saved-by';
import { replayCluster, replayTemplate } from './replay';

for (const { version, pluginFolder, hasRecipe, savedByFile } of publishedReleases()) {
  module(`what ${version} saved`, () => {
    function read(): SavedBy {
      if (!existsSync(savedByFile)) throw new Error(`${savedByFile} is missing. Run: npm run release:freeze`);
      return JSON.parse(readFileSync(savedByFile, 'utf8'));
    }

    test('was frozen from the published build, with every kind of cluster that it makes', (assert) => {
      const { pin, clusters } = read();
      assert.strictEqual(pin, pinOf(DIST, version));
      assert.deepEqual(
        clusters.map(({ recipe }) => (recipe ? 'recipe' : 'pool')),
        [...(pluginFolder ? ['pool'] : []), ...(hasRecipe ? ['recipe'] : [])],
      );
    });

    test('opens whole, saves unchanged and takes an edit', async (assert) => {
      const { template, clusters } = read();
      await replayTemplate(assert, template);
      for (const cluster of clusters) await replayCluster(assert, cluster);
    });
  });
}
