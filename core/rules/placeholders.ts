import { holdsPlaceholder, PLACEHOLDER, placeholdersIn } from '../common/placeholder';
import { setKeysOf } from '../driver/config';
import { quotedTitleOf } from '../driver/titles';
import { error, type Field, type Finding, type Findings } from '../model/finding';
import type { ClusterSubject, Subject } from './subject';

// A placeholder that is applied becomes the password, or the command, that it stands for.

function leftIn(field: Field, title: string): Finding {
  const cause = `${title} still holds the placeholder ${PLACEHOLDER}.`;
  return error('placeholder-left', field, cause, 'Put the real text in its place.', { about: [title] });
}

export function* checkPlaceholders({ config, engine, nodeLabels }: Subject): Findings {
  for (const key of setKeysOf(config)) {
    if (holdsPlaceholder(config[key])) yield leftIn(key, quotedTitleOf(key, engine));
  }
  // A pool's labels are in its cluster.
  if (engine === 'rke1' && holdsPlaceholder(nodeLabels)) yield leftIn('labels', 'A label');
}

export function checkClusterPlaceholders({ spec, labels }: ClusterSubject): Findings {
  return placeholdersIn({ metadata: { labels }, spec }).map((path) => leftIn('cluster', path.join('.')));
}
