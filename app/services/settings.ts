import Service from '@ember/service';

/** Holds each of the server's settings under its name, once the page has loaded them. */
export default class Settings extends Service {
  appName = 'Rancher';
  declare 'engine-install-url'?: string;
}
