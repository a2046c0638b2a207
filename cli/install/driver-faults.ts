import { check } from '../../core/checks';
import type { Code } from '../../core/checks/codes';
import { messageOf } from '../../core/checks/finding';
import type { Release } from '../../core/driver/releases';
import { driverOfRelease } from '../../core/driver/schema';

const ABOUT_THE_DRIVER: Code[] = ['driver-unusable', 'pool-cannot-join'];

/** What would fail with this release in a pool that has only the release's own defaults. */
export function faultsOfDriver(release: Release): string[] {
  const driver = driverOfRelease(release);
  const config = Object.fromEntries(
    Object.entries(driver.schema).map(([key, field]) => [key, field?.default]),
  );
  return check({ config, driver, engine: 'rke2', catalogue: {}, now: Date.now() })
    .filter(({ code, repair }) => !repair && ABOUT_THE_DRIVER.includes(code))
    .map((finding) => (finding.code === 'pool-cannot-join' ? 'For RKE2 and K3s: ' : '') + messageOf(finding));
}
