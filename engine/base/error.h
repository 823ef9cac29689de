#pragma once

#include <glib.h>

#define SX_ERROR (sx_error_quark())

/* Whatever a user or a file can cause. Not converging is a status, never an error. */
typedef enum {
  SX_ERROR_PARAMETER,
  SX_ERROR_DATA,
  SX_ERROR_ENCODING,
  SX_ERROR_NO_LABEL,
  SX_ERROR_LIMIT,
  SX_ERROR_NUMERIC,
  SX_ERROR_UNSUPPORTED,
  SX_ERROR_CANCELLED,
} SxError;

GQuark sx_error_quark(void);
