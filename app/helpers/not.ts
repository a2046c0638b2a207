import { helper } from '@ember/component/helper';
import { isTruthy } from '../host/truth';

export default helper((values: unknown[]): boolean => !values.some(isTruthy));
