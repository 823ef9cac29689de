/* Lays the command line's parameters over a set of them, whatever their order. */
#pragma once

#include "app/cli/command.h"
#include "engine/data/dataset.h"

gboolean sx_apply_parameters(SxRequest *request, SxParams *params, GError **error);
gboolean sx_apply_positive(const SxRequest *request, const SxDataset *data, SxParams *params,
                           GError **error);

gboolean sx_request_gives(const SxRequest *request, const SxParamSpec *spec);
