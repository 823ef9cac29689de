/* What `train` prints of a result that has a model.  */
#pragma once

#include "app/cli/job.h"

void sx_report_for_people(const SxRequest *request, const SxCliJob *job, const SxResult *result);
void sx_report_as_json(const SxRequest *request, const SxResult *result);
