import { check } from '../../core/checks';
import type { ProblemCode } from '../../core/checks/codes';
import { driverOfRelease } from '../../core/driver/schema';

const ABOUT_THE_DRIVER: ProblemCode[] = ['driver-unusable', 'pool-cannot-join'];

/** What would fail with this release in a pool that has only the release's own defaults. */
export function faultsOfDriver(release: string): string[] {
  const driver = driverOfRelease(release);
  const config = Object.fromEntries(
    Object.entries(driver.schema).map(([key, field]) => [key, field.default]),
  );
  return check({ config, driver, engine: 'rke2', catalogue: {}, now: Date.now() })
    .filter(({ code, repair }) => !repair && ABOUT_THE_DRIVER.includes(code as ProblemCode))
    .map(({ code, message }) => (code === 'pool-cannot-join' ? `For RKE2 and K3s: ${message}` : message));
}
