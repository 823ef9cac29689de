#include "engine/base/error.h"

GQuark sx_error_quark(void) {
  return g_quark_from_static_string("sx-error");
}
