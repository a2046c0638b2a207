import Component from '@ember/component';

export default Component.extend({ tagName: 'span', classNames: ['field-required'] });
