import { isCertainlyWithin } from '../driver/compatibility';
import { textOf } from '../driver/config';
import { QUIRKS } from '../driver/fields';
import type { ServerType } from '../hetzner/catalogue';
import { formatDay, hasEnded, locationOf, offerOf, serverTypeOf } from '../hetzner/lookup';
import { error, safe, warning, type Findings } from './finding';
import { missing, visibly } from './references';
import type { Subject } from './subject';

export function* checkLocation({ config, catalogue, driver }: Subject): Findings {
  const name = textOf(config, 'serverLocation');
  if (!name) {
    if (driver.schema.serverLocation?.default) return;
    const isRefused = isCertainlyWithin(driver, QUIRKS.refusesEmptyLocation);
    const report = isRefused ? error : warning;
    const cause = `No location is set, ${isRefused ? 'which this driver refuses' : 'so nodes may land anywhere'}.`;
    yield report('location-missing', 'serverLocation', cause, 'Pick or type one.');
  } else if (catalogue.locations && !locationOf(config, catalogue)) {
    const cause = `Hetzner has no location ${visibly(name)}.`;
    yield error('location-unknown', 'serverLocation', cause, 'Pick another.', { about: [name] });
  }
}

function* checkOffer(type: ServerType, location: string, now: number): Findings {
  const offer = offerOf(type, location);
  const title = `Server type ${type.name}`;
  const wayOut = 'Pick another type or location.';
  const details = { about: [type.name, location] };
  if (!offer) {
    yield error('type-not-sold', 'serverType', `${title} is not sold in ${location}.`, wayOut, details);
  } else if (hasEnded(offer, now)) {
    yield error('type-retired', 'serverType', `${title} is retired in ${location}.`, wayOut, details);
  } else if (offer.endsAt) {
    const cause = `${title} is sold in ${location} only until ${formatDay(offer.endsAt)}.`;
    yield warning('type-retiring', 'serverType', cause, wayOut, details);
  } else if (!offer.inStock) {
    const cause = `${title} is low on stock in ${location}, so new nodes may fail for now.`;
    yield warning('type-low-stock', 'serverType', cause, wayOut, details);
  }
}

export function* checkServerType({ config, catalogue, driver, now }: Subject): Findings {
  const name = textOf(config, 'serverType');
  const type = serverTypeOf(config, catalogue);
  const location = locationOf(config, catalogue);
  if (!name) {
    yield* missing(driver, 'type-missing', 'serverType', 'server type');
  } else if (catalogue.serverTypes && !type) {
    const cause = `Hetzner does not sell server type ${visibly(name)}.`;
    const meant = serverTypeOf({ serverType: name.trim().toLowerCase() }, catalogue)?.name;
    const repair = meant ? safe({ label: `Use ${meant}`, patch: { serverType: meant } }) : undefined;
    yield error('type-unknown', 'serverType', cause, meant ? `Use ${meant}.` : 'Pick another.', {
      about: [name],
      repair,
    });
  } else if (type && location) {
    yield* checkOffer(type, location.name, now);
  }
}
