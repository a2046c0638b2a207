import { shallowRef } from 'vue';

/** Set while Edit as YAML has taken the pool forms' place, which the address does not tell. */
export const yamlPage = shallowRef<{ hasSecret: boolean }>();
