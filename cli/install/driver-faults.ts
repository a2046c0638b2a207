import { driverOfRelease, type Release } from '../../core/facts';
import { EMPTY_DRAFT, messageOf, plan, type Code } from '../../core/planning';
import { worldOf } from '../audit/audit';

const ABOUT_THE_DRIVER: Code[] = ['driver-unusable', 'pool-cannot-join'];

/** What would fail with this release in a pool that has only the release's own defaults. */
export function faultsOfDriver(release: Release): string[] {
  const driver = driverOfRelease(release);
  const config = Object.fromEntries(
    Object.entries(driver.schema).map(([key, field]) => [key, field?.default]),
  );
  return plan({ engine: 'rke2', config, labels: {}, credentialId: '' }, EMPTY_DRAFT, worldOf(driver, {}))
    .findings.filter(({ code, repair }) => !repair && ABOUT_THE_DRIVER.includes(code))
    .map((finding) => (finding.code === 'pool-cannot-join' ? 'For RKE2 and K3s: ' : '') + messageOf(finding));
}
