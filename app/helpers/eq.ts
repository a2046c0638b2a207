import { helper } from '@ember/component/helper';

export default helper(([left, right]: unknown[]): boolean => left === right);
