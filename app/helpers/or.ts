import { helper } from '@ember/component/helper';
import { isTruthy } from '../host/truth';

export default helper((values: unknown[]): unknown => values.find(isTruthy) ?? values.at(-1));
