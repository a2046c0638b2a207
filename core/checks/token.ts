import { textOf } from '../driver/config';
import { HetznerError } from '../hetzner/errors';
import { hasOnlyTokenCharacters } from '../hetzner/routes';
import { error, warning, type Problems, type Subject } from './problem';
import { removal } from './repairs';

export function* checkToken({ config, engine, hasHiddenToken }: Subject): Problems {
  const token = textOf(config, 'apiToken');
  if (engine === 'rke2') {
    if (!token) return;
    const message = "The pool's config holds an API token, which overrides the cloud credential. Remove it.";
    yield warning('token-in-pool', 'apiToken', message, removal(config, 'apiToken', token));
  } else if (!token) {
    if (!hasHiddenToken) yield error('token-missing', 'apiToken', 'The API token is missing. Enter one.');
  } else if (!hasOnlyTokenCharacters(token)) {
    yield error('token-rejected', 'apiToken', new HetznerError('token-characters').message);
  } else if (!/^[a-z\d]{64}$/i.test(token)) {
    const message =
      "The API token is not 64 letters and digits, as Hetzner's are. Check that it is complete.";
    yield warning('token-format', 'apiToken', message);
  }
}
