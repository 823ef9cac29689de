#include "engine/session/session.h"

#include "engine/base/shared.h"
#include "engine/data/generator.h"
#include "engine/session/history.h"

#define NEVER_SAVED 0

struct _SxSession {
  GObject parent;
  SxState present;
  SxHistory *past, *future;
  gconstpointer gesture;
  guint64 last_serial, saved_serial;
  GFile *file;
};

G_DEFINE_FINAL_TYPE(SxSession, sx_session, G_TYPE_OBJECT)

static void sx_session_finalize(GObject *object) {
  SxSession *self = SX_SESSION(object);
  sx_shared_unref(self->present.document);
  sx_history_free(self->past);
  sx_history_free(self->future);
  g_clear_object(&self->file);
  G_OBJECT_CLASS(sx_session_parent_class)->finalize(object);
}

static void sx_session_class_init(SxSessionClass *class) {
  G_OBJECT_CLASS(class)->finalize = sx_session_finalize;
  g_signal_new("changed", SX_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_UINT);
}

static void sx_session_init(SxSession *self) {
  self->past = sx_history_new();
  self->future = sx_history_new();
  sx_autoshared const SxDataset *data = sx_dataset_from_plane(NULL, 0, 2, NULL);
  sx_autoshared const SxScene *scene = sx_scene_new(data, &(SxParams){0}, TRUE);
  self->present.document = sx_document_new(&scene, 1, 0);
  self->saved_serial = self->present.serial = ++self->last_serial;
}

static void announce(SxSession *self, SxChange change) {
  g_signal_emit_by_name(self, "changed", change);
}

SxSession *sx_session_new(void) {
  return g_object_new(SX_TYPE_SESSION, NULL);
}

const SxDocument *sx_session_get_document(SxSession *self) {
  return self->present.document;
}

const SxScene *sx_session_get_scene(SxSession *self) {
  return sx_document_scene(self->present.document);
}

GFile *sx_session_get_file(SxSession *self) {
  return self->file;
}

void sx_session_load(SxSession *self, const SxDocument *document, GFile *file, gboolean modified) {
  sx_shared_set(&self->present.document, document);
  self->present.serial = ++self->last_serial;
  self->saved_serial = modified ? NEVER_SAVED : self->present.serial;
  self->gesture = NULL;
  sx_history_clear(self->past);
  sx_history_clear(self->future);
  g_set_object(&self->file, file);
  announce(self, SX_CHANGE_FRESH);
}

static void put_scene(SxSession *self, const SxScene *scene) {
  sx_shared_take(&self->present.document, sx_document_with_scene(self->present.document, scene));
}

static void put_bounds(SxSession *self, SxBounds bounds) {
  sx_autoshared SxScene *scene = sx_scene_copy(sx_session_get_scene(self));
  scene->view.bounds = bounds;
  put_scene(self, scene);
}

static void record(SxSession *self, const SxScene *scene, gconstpointer gesture,
                   gboolean changes_view) {
  if (!gesture || gesture != self->gesture) {
    sx_history_push(self->past, (SxState){sx_shared_ref(self->present.document),
                                          self->present.serial, changes_view});
    sx_history_clear(self->future);
  }
  self->gesture = gesture;
  self->present.serial = ++self->last_serial;
  put_scene(self, scene);
}

void sx_session_edit(SxSession *self, const SxScene *scene, gconstpointer gesture) {
  record(self, scene, gesture, FALSE);
  announce(self, gesture ? SX_CHANGE_GESTURE : SX_CHANGE_STEP);
}

void sx_session_end_gesture(SxSession *self) {
  self->gesture = NULL;
}

void sx_session_edit_data(SxSession *self, const SxDataset *data, gconstpointer gesture) {
  sx_autoshared SxScene *scene = sx_scene_copy(sx_session_get_scene(self));
  sx_shared_set(&scene->data, data);
  scene->recipe = (SxRecipe){0};
  sx_session_edit(self, scene, gesture);
}

void sx_session_edit_settings(SxSession *self, const SxSettings *settings, gconstpointer gesture) {
  sx_autoshared SxScene *scene = sx_scene_copy(sx_session_get_scene(self));
  sx_shared_set(&scene->runs[0], settings);
  sx_session_edit(self, scene, gesture);
}

void sx_session_replace(SxSession *self, const SxScene *scene, gconstpointer gesture) {
  gboolean disposable = !self->file && !sx_session_is_modified(self);
  record(self, scene, gesture, TRUE);
  if (disposable)
    self->saved_serial = self->present.serial;
  announce(self, gesture ? SX_CHANGE_GESTURE : SX_CHANGE_FRESH);
}

void sx_session_set_bounds(SxSession *self, SxBounds bounds) {
  if (!sx_bounds_are_usable(bounds))
    return;
  put_bounds(self, bounds);
  announce(self, SX_CHANGE_VIEW);
}

gboolean sx_session_can_undo(SxSession *self) {
  return !sx_history_is_empty(self->past);
}

gboolean sx_session_can_redo(SxSession *self) {
  return !sx_history_is_empty(self->future);
}

static void travel(SxSession *self, SxHistory *from, SxHistory *to) {
  if (sx_history_is_empty(from))
    return;
  SxBounds bounds = sx_session_get_scene(self)->view.bounds;
  SxState arrival = sx_history_pop(from);
  self->present.changes_view = arrival.changes_view;
  sx_history_push(to, self->present);
  self->present = arrival;
  self->gesture = NULL;
  if (!arrival.changes_view)
    put_bounds(self, bounds);
  announce(self, arrival.changes_view ? SX_CHANGE_FRESH : SX_CHANGE_STEP);
}

void sx_session_undo(SxSession *self) {
  travel(self, self->past, self->future);
}

void sx_session_redo(SxSession *self) {
  travel(self, self->future, self->past);
}

gboolean sx_session_is_modified(SxSession *self) {
  return self->present.serial != self->saved_serial;
}

guint64 sx_session_get_serial(SxSession *self) {
  return self->present.serial;
}

void sx_session_mark_saved(SxSession *self, guint64 serial, GFile *file) {
  self->saved_serial = serial;
  g_set_object(&self->file, file);
  announce(self, SX_CHANGE_SAVED);
}
