project('separatrix', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=release'],
)

app_id = 'org.separatrix.Separatrix'
cc = meson.get_compiler('c')
root_include = include_directories('.')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wundef', '-Wvla',
    '-Wwrite-strings', '-Wpointer-arith', '-Wimplicit-fallthrough', '-Wfloat-conversion',
    # Callbacks take what their signal gives, and tables leave optional fields out.
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    # These let loops vectorise and change no result.
    '-fno-math-errno', '-fno-trapping-math', '-fopenmp-simd',
  ),
  '-DGETTEXT_PACKAGE="separatrix"',
  '-DG_LOG_DOMAIN="separatrix"',
  '-DSX_APP_ID="@0@"'.format(app_id),
  '-DSX_RESOURCES="/org/separatrix/Separatrix"',
  '-DSX_VERSION="@0@"'.format(meson.project_version()),
  '-DSX_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

subdir('engine')
if get_option('window')
  subdir('resources')
endif
subdir('ui')
subdir('app')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
