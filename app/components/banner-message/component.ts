import Component from '@ember/component';

export default class BannerMessage extends Component.extend({
  classNames: ['banner'],
  classNameBindings: ['color'],
}) {
  color = 'bg-default';
  icon = 'icon-info';
}
