'use strict';

module.exports = {
  browsers: ['last 2 Chrome versions', 'last 2 Firefox versions', 'last 2 Safari versions'],
};
