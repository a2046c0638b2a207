/** The texts that a driver's form may name by key. */
export const HOST_TEXTS = {
  generic: { cancel: 'Cancel', loading: 'Loading...', name: 'Name', none: 'None', remove: 'Remove' },
  nodeDriver: {
    displayName: { digitalocean: 'DigitalOcean' },
    driverOptions: '{driver} Options',
    templateOptions: '{appName} Template',
  },
  saveCancel: { cancel: 'Cancel', create: 'Create', edit: 'Save', next: 'Next', saving: 'Saving...' },
  validation: { required: '"{key}" is required' },
};
