import QUnit from 'qunit';
import { testWith, type Need } from '../../support/needs';
import { API_SERVER_TOOLS, startApiServer, type ApiServer } from './api-server';
import { installRancherTypes } from './rancher-types';

type Proof = (assert: Assert, server: ApiServer) => Promise<void>;

/**
 * Declares a module's tests, which share one server with Rancher's types. The first test that runs starts it, so that
 * none starts where the programs are missing.
 */
export function proofsOf(hooks: NestedHooks, prepare?: (server: ApiServer) => void, tools: string[] = []) {
  let server: ApiServer | undefined;
  async function close(): Promise<void> {
    await server?.close();
    server = undefined;
  }
  hooks.after(close);
  // With --filter, QUnit may skip that hook, and the server would keep the run from ending.
  QUnit.done(close);

  return (title: string, proof: Proof, needs: Need[] = []): void =>
    testWith([...API_SERVER_TOOLS, ...tools, ...needs], title, async (assert) => {
      assert.timeout(600_000);
      if (!server) {
        installRancherTypes((server = await startApiServer()));
        prepare?.(server);
      }
      await proof(assert, server);
    });
}
