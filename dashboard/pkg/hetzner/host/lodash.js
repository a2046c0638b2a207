// Rancher's input imports the whole of lodash for this one function.
export { default as debounce } from 'lodash/debounce';
