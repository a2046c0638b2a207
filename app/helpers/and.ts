import { helper } from '@ember/component/helper';
import { isTruthy } from '../host/truth';

export default helper((values: unknown[]): unknown =>
  values.every(isTruthy) ? values.at(-1) : values.find((value) => !isTruthy(value)),
);
