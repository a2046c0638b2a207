// What Rancher's page offers a bundle, and what the build injects.

declare module '*.hbs' {
  const source: string;
  export default source;
}

declare const BUNDLE_VERSION: string;

/** From loader.js. */
declare function define(name: string, imports: string[], body: (...modules: never[]) => void): void;
