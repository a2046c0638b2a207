import { expect, type Locator } from '@playwright/test';
import { CLUSTERS_PAGE } from '../../../sandbox/dashboard';
import type { DashboardTab } from './dashboard';

/** The Hetzner tab of a cluster's page. */
export class ClusterTab {
  readonly handle: Locator;
  readonly root: Locator;
  readonly rows: Locator;

  constructor(private readonly tab: DashboardTab) {
    this.handle = tab.page.getByRole('tab', { name: /^Hetzner/ });
    this.root = tab.page.getByTestId('hetzner-tab');
    this.rows = this.part('servers').locator('tbody tr.main-row');
  }

  part(name: string): Locator {
    return this.root.getByTestId(`hetzner-${name}`);
  }

  problem(code: string): Locator {
    return this.root.locator(`[data-problem="${code}"]`);
  }

  mismatch(kind: string): Locator {
    return this.root.locator(`[data-mismatch="${kind}"]`);
  }

  /** Stops on the page's first tab. */
  async visit(cluster: string): Promise<void> {
    await this.tab.visit(`${CLUSTERS_PAGE}/fleet-default/${cluster}`);
    await this.tab.page.getByRole('tab', { name: /^Machine/ }).waitFor();
  }

  async open(cluster: string): Promise<void> {
    await this.visit(cluster);
    await this.handle.click();
    await this.settled();
  }

  async refresh(): Promise<void> {
    const asked = this.tab.page.waitForRequest(/api.hetzner.cloud.v1.servers/);
    await this.part('refresh').click();
    await asked;
    await this.settled();
  }

  settled(): Promise<void> {
    return expect(this.root).toHaveAttribute('aria-busy', 'false', { timeout: 30_000 });
  }
}
