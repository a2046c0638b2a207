import { Rule } from 'ember-template-lint';

/** Rancher compiles the form's template itself, and Rancher 2.3 does so with Ember 3.9. */
class CurlySyntax extends Rule {
  visitor() {
    return {
      ElementNode: (node) => {
        if (/^[A-Z@:]|\./.test(node.tag)) this.log({ node, message: 'Invoke components with curly braces.' });
      },
      ElementModifierStatement: (node) => {
        if (node.path.original !== 'action') this.log({ node, message: 'The only modifier is `action`.' });
      },
    };
  }
}

export default {
  plugins: [{ name: 'ember-3.9', rules: { 'curly-syntax': CurlySyntax } }],
  extends: 'recommended',
  rules: {
    'curly-syntax': true,
    'no-restricted-invocations': ['on', 'fn', 'in-element', 'helper', 'modifier', 'unique-id'],
    // These ask for syntax that came after Ember 3.9.
    'no-action': false,
    'no-curly-component-invocation': false,
    // A dashed name is a component, as in {{field-required}}.
    'no-implicit-this': { allow: [/-/] },
  },
};
