import { CONFIG_RULES, MACHINE_CONFIG_RULES } from '../../../core/rules';
import { reviseForDriver } from '../../../core/rules/other-drivers';

/** What the rules for a lone config find in one that is yet to be stored, with every repair that they have. */
export function check(given) {
  const subject = {
    installation: {},
    now: Date.now(),
    offersLabel: () => true,
    ownUserData: given.config.userData,
    ...given,
  };
  const rules = [...CONFIG_RULES, ...(subject.engine === 'rke2' ? MACHINE_CONFIG_RULES : [])];
  return reviseForDriver(
    subject,
    rules.flatMap((rule) => [...rule.check(subject)]),
  );
}
