import { textOf, type Config } from '../driver/config';
import { keyOf, listsOf } from '../hetzner/account';
import { rejectionOf } from '../hetzner/store';
import type { World } from '../model/world';
import { asReadByDriver } from '../rules/as-read';
import type { Subject } from '../rules/subject';
import { withoutScripts, type Edited } from './editing';
import { isStored, type Member, type Setting } from './member';

function subjectOf(member: Member, setting: Setting, config: Config, world: World): Subject {
  const { driver, installation, now } = world;
  const { account, labels, hasHiddenToken, dockerInstallUrl } = setting;
  const lists = listsOf(world.catalogues, account);
  const failure = rejectionOf(lists);
  const catalogue = member.additions?.withOwnResources(lists.catalogue) ?? lists.catalogue;
  return {
    config: asReadByDriver(config, driver, catalogue),
    engine: member.engine,
    driver,
    installation,
    now,
    catalogue,
    stored: isStored(member) ? member.config : undefined,
    nodeLabels: labels,
    // In a stored pool, copying a label replaces the nodes, so only one that is being set is offered.
    offersLabel: ({ key }) =>
      member.mode !== 'view' &&
      (member.engine === 'rke1' || member.mode !== 'edit' || member.stored.labels[key] !== labels[key]),
    ownUserData: textOf(withoutScripts(member, config), 'userData'),
    hasHiddenToken,
    dockerInstallUrl,
    hasLostToken: member.mode === 'clone' && !member.stored.account,
    rejection: failure && { failure, account: keyOf(account) },
  };
}

export function editedSubject({ member, config, ownServerLabels }: Edited, world: World): Subject {
  const scripts = member.additions?.scriptsFor(config);
  return Object.assign(subjectOf(member, member.current, config, world), { ownServerLabels, scripts });
}

/**
 * The member as Rancher holds it, in the project of its stored account. Where that account's list is unknown, the
 * present account's stands in, so that a new token is not blamed for a retired type or a full placement group.
 *
 *   stored account   present account     now                     verdict
 *   has network 1    lacks it            network-gone            new
 *   revoked          group is full       placement-full          old: the stand-in list shows it too
 *   revoked          lacks network 1     network-gone            new: a stand-in cannot show an absence
 */
export function storedSubject(member: Member, world: World): Subject {
  const subject = subjectOf(member, member.stored, member.config, world);
  const { catalogue } = listsOf(world.catalogues, member.current.account);
  return catalogue === subject.catalogue
    ? subject
    : { ...subject, catalogue: { ...catalogue, ...subject.catalogue } };
}
