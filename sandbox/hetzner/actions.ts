import { inDays } from './dates';
import type { Action, Project } from './types';

/** The reply shows it running. By the first poll it has ended. */
export function startAction(
  { actions }: Project,
  command: string,
  id: number,
  failure?: string,
  type = 'server',
): Action {
  const running: Action = {
    id: actions.length + 1,
    command,
    status: 'running',
    progress: 0,
    started: inDays(0),
    finished: null,
    resources: [{ id, type }],
    error: null,
  };
  const error = failure ? { code: 'action_failed', message: failure } : null;
  actions.push({
    ...running,
    status: error ? 'error' : 'success',
    progress: 100,
    finished: inDays(0),
    error,
  });
  return running;
}
