#include "engine/learners/at_once.h"

#include "engine/base/shared.h"

typedef struct {
  SxStepper stepper;
  const SxSnapshot *snapshot;
} AtOnce;

static const SxSnapshot *take_snapshot(SxStepper *stepper) {
  return sx_shared_ref(((const AtOnce *)stepper)->snapshot);
}

static SxStepper *clone_at_once(const SxStepper *stepper) {
  return sx_at_once_new(sx_shared_ref(((const AtOnce *)stepper)->snapshot));
}

static void free_at_once(SxStepper *stepper) {
  sx_shared_unref(((AtOnce *)stepper)->snapshot);
  g_free(stepper);
}

SxStepper *sx_at_once_new(const SxSnapshot *snapshot) {
  static const SxStepperType type = {
      .clone = clone_at_once, .snapshot = take_snapshot, .free = free_at_once};
  AtOnce *self = g_new(AtOnce, 1);
  *self = (AtOnce){{&type, snapshot->status}, snapshot};
  return &self->stepper;
}
