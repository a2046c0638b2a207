import { get } from '@ember/object';

type Template = Record<string, unknown>;

interface Column {
  driver: string;
  keyOrKeysToWatch: string | string[];
  getDisplayProperty?: (this: Template) => unknown;
}

/** Says how one driver's templates fill the Location or the Size column of the list. */
export class DynamicDependentKeysProperty {
  readonly driver: string;
  readonly getDisplayProperty: (this: Template) => unknown;

  constructor({ driver, keyOrKeysToWatch, getDisplayProperty }: Column) {
    this.driver = driver;
    this.getDisplayProperty =
      getDisplayProperty ??
      function () {
        return get(this, String(keyOrKeysToWatch));
      };
  }
}

type Register = (column: DynamicDependentKeysProperty) => void;
type Find = (driver: string) => DynamicDependentKeysProperty | undefined;

function registry(): [Register, Find] {
  const columns: DynamicDependentKeysProperty[] = [];
  return [(column) => columns.push(column), (driver) => columns.find((column) => column.driver === driver)];
}

export const [registerDisplayLocation, getDisplayLocation] = registry();
export const [registerDisplaySize, getDisplaySize] = registry();
