import { Accounts } from '../../../core/session/accounts';
import { makeOtherProject, makeProject, OTHER_TOKEN, TOKEN } from '../../../sandbox/hetzner';
import { errorReply, projectReply } from '../../../sandbox/hetzner/replies';

/** Two cloud credentials, for the projects of `TOKEN` and `OTHER_TOKEN`. */
export const OURS = 'cattle-global-data:cc-ours';
export const THEIRS = 'cattle-global-data:cc-theirs';

/** No reply needs a timer or a socket, so all that are not held back have arrived by the next turn. */
export function arrival() {
  return new Promise((resolve) => setImmediate(resolve));
}

/** The fake Hetzner's logic behind Rancher's proxy, without a socket. */
export class Hetzner {
  /** The resources whose requests fail, such as `networks`, or `*` for all. */
  down = new Set();
  /** Likewise for those whose replies wait for `release`. */
  slow = new Set();
  requests = [];
  /** Every token and credential then stands for the first project. */
  acceptsAll = false;
  private held = [];
  private sent = {};
  private projects;

  constructor(
    public project = makeProject(),
    public otherProject = makeOtherProject(),
  ) {
    this.projects = {
      [TOKEN]: project,
      [OURS]: project,
      [OTHER_TOKEN]: otherProject,
      [THEIRS]: otherProject,
    };
  }

  /** The lists that a token or credential has been sent, by resource. `apps` stands for the second list of images. */
  listsSentTo(access) {
    return this.sent[access] ?? {};
  }

  get transport() {
    return { fetch: (url, init) => this.answer(url, init), backoffMs: [] };
  }

  release() {
    this.slow.clear();
    for (const resume of this.held.splice(0)) resume();
    return arrival();
  }

  private async answer(url, { headers }) {
    const [resource, query] = url.split('/v1/')[1].split('?');
    const isIn = (resources) => resources.has(resource) || resources.has('*');
    this.requests.push(resource);
    if (isIn(this.slow)) await new Promise((resume) => this.held.push(resume));

    const [, access] = /Bearer (?:credID=)?(\S+)/.exec(Object.values(headers).join());
    const project = this.acceptsAll ? this.project : this.projects[access];
    const { status, body } =
      project && !isIn(this.down)
        ? projectReply(project, resource, new URLSearchParams(query))
        : errorReply(isIn(this.down) ? 503 : 401);
    const list = query?.includes('type=app') ? 'apps' : resource;
    if (status === 200) this.sent[access] = { ...this.sent[access], [list]: body[resource] };
    return { status, text: async () => JSON.stringify(body) };
  }
}

/** With the lists of `TOKEN` loaded. */
export async function accountsOf(project = undefined) {
  const accounts = new Accounts(new Hetzner(project).transport);
  accounts.open({ token: TOKEN });
  await arrival();
  return accounts;
}

export async function catalogueOf(project = undefined) {
  return (await accountsOf(project)).find({ token: TOKEN }).state.catalogue;
}
