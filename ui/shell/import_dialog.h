/* Reads a data file and shows how it was understood, so that the label, the axes, the encoding and
 * the scaling can be changed before anything is replaced. */
#pragma once

#include "engine/data/scaling.h"
#include "engine/formats/import.h"

#include <adwaita.h>

#define SX_TYPE_IMPORT_DIALOG (sx_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(SxImportDialog, sx_import_dialog, SX, IMPORT_DIALOG, AdwWindow)

/* Signals "accepted" (file, data, SxScaleMethod). With `training` data the file's rows are added
 * to those as test rows; otherwise the data have the two features chosen. */
SxImportDialog *sx_import_dialog_new(GtkWindow *parent, GFile *file, const SxDataset *training);
