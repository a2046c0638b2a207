import { isCertainlyWithin } from '../driver/compatibility';
import { textOf } from '../driver/config';
import { QUIRKS } from '../driver/fields';
import type { ServerType } from '../hetzner/catalogue';
import { formatDay, hasEnded, locationOf, offerOf, serverTypeOf } from '../hetzner/lookup';
import { error, warning, type Problems, type Subject } from './problem';

export function* checkLocation({ config, catalogue, driver }: Subject): Problems {
  const name = textOf(config, 'serverLocation');
  if (!name) {
    yield isCertainlyWithin(driver, QUIRKS.refusesEmptyLocation)
      ? error(
          'location-missing',
          'serverLocation',
          'No location is set, which this driver refuses. Pick or type one.',
        )
      : warning(
          'location-missing',
          'serverLocation',
          'No location is set, so nodes may land anywhere. Pick or type one.',
        );
  } else if (catalogue.locations && !locationOf(config, catalogue)) {
    yield error('location-unknown', 'serverLocation', `Hetzner has no location ${name}. Pick another.`);
  }
}

function* checkOffer(type: ServerType, location: string, now: number): Problems {
  const offer = offerOf(type, location);
  const subject = `Server type ${type.name}`;
  const wayOut = 'Pick another type or location.';
  if (!offer) {
    yield error('type-not-sold', 'serverType', `${subject} is not sold in ${location}. ${wayOut}`);
  } else if (hasEnded(offer, now)) {
    yield error('type-retired', 'serverType', `${subject} is retired in ${location}. ${wayOut}`);
  } else if (offer.endsAt) {
    const message = `${subject} is sold in ${location} only until ${formatDay(offer.endsAt)}. ${wayOut}`;
    yield warning('type-retiring', 'serverType', message);
  } else if (!offer.inStock) {
    const message = `${subject} is low on stock in ${location}, so new nodes may fail for now. ${wayOut}`;
    yield warning('type-low-stock', 'serverType', message);
  }
}

export function* checkServerType({ config, catalogue, now }: Subject): Problems {
  const name = textOf(config, 'serverType');
  const type = serverTypeOf(config, catalogue);
  const location = locationOf(config, catalogue);
  if (!name) {
    yield error('type-missing', 'serverType', 'No server type is set. Pick or type one.');
  } else if (catalogue.serverTypes && !type) {
    yield error('type-unknown', 'serverType', `Hetzner does not sell server type ${name}. Pick another.`);
  } else if (type && location) {
    yield* checkOffer(type, location.name, now);
  }
}
