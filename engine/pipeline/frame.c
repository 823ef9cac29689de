#include "engine/pipeline/frame.h"

#include "engine/base/shared.h"

static void clear_frame(gpointer block) {
  const SxFrame *frame = block;
  sx_shared_unref(frame->result);
}

const SxFrame *sx_frame_compute(const SxResult *result, const SxViewport *viewport, SxPool *pool,
                                SxTask *task) {
  SxFrame *frame = sx_shared_new(sizeof *frame, clear_frame);
  *frame = (SxFrame){sx_shared_ref(result), *viewport};
  return frame;
}
