#include "engine/pipeline/frame.h"

#include "engine/base/shared.h"

static void clear_frame(gpointer block) {
  const SxFrame *frame = block;
  sx_shared_unref(frame->result);
  sx_shared_unref(frame->field);
  sx_shared_unref(frame->regions);
}

const SxFrame *sx_frame_compute(const SxResult *result, const SxViewport *viewport, SxPool *pool,
                                SxTask *task) {
  sx_autoshared SxFrame *frame = sx_shared_new(sizeof *frame, clear_frame);
  *frame = (SxFrame){sx_shared_ref(result), *viewport};
  const SxPredictor *predictor = result->model ? result->model->predictor : NULL;
  const SxScaling *scaling = result->settings->scaling;
  if (predictor && (!sx_predictor_has_scores(predictor) || predictor->type->jumps)) {
    frame->regions =
        sx_regions_compute(predictor, result->snapshot->problem, viewport, scaling, pool, task);
  } else if (predictor && !(result->notices & SX_NOTICE_FLAT)) {
    double margin = sx_numbers_get(&result->snapshot->scalars, SX_MARGIN_LEVEL);
    frame->field = sx_field_compute(predictor, margin, viewport, scaling, pool, task);
  }
  return sx_task_is_cancelled(task) ? NULL : g_steal_pointer(&frame);
}
