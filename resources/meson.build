resources = import('gnome').compile_resources('resources', 'separatrix.gresource.xml',
  source_dir: ['.', '../ui'],
  c_name: 'sx',
)
