import { reporter } from '../checks/problem';
import type { PoolProblemCode } from './codes';

export const error = reporter<PoolProblemCode>('error');
export const warning = reporter<PoolProblemCode>('warning');

/** The field of a problem that lies outside the pool's config, and so is beside no control. */
export const ELSEWHERE = 'cluster';
