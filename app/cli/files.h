/* The files named on the command line. Errors and notes about one start with its name. */
#pragma once

#include "app/cli/command.h"
#include "engine/document/document.h"
#include "engine/formats/import.h"

/* These return new references. An import always has data. */

const SxDocument *sx_read_document(const char *path, GError **error);
const SxImport *sx_read_table(SxRequest *request, const char *path, GError **error);
const SxImport *sx_read_test_rows(SxRequest *request, const SxDataset *data, GError **error);
const SxImport *sx_read_queries(SxRequest *request, const char *path, const SxModel *model,
                                GError **error);

void sx_name_file_in_error(const char *path, GError **error);

/* Refuses, before any work is done, an output that is also an input or cannot be written.
 *  */
gboolean sx_check_output(const SxRequest *request, const char *path, GError **error);
