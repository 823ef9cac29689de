import('i18n').gettext('separatrix', preset: 'glib')
