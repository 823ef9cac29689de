/* A draft is NAME.separatrix beside NAME.lock. Its program holds a lock on the latter, which the
 * system releases however that program ends, and which names the document's own file. */
#include "engine/session/draft.h"

#include "engine/base/shared.h"
#include "engine/formats/document_file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

#define DELAY_MS 1000
#define DOCUMENT_SUFFIX "." SX_DOCUMENT_EXTENSION

typedef struct {
  const SxDocument *document;
  GFile *file;
  SxTask task;
  atomic_bool finished;
  GError *error;
  GThread *thread;
} Writing;

struct _SxDraft {
  GObject parent;
  char *lock_path;
  int lock;
  GFile *file, *origin;
  SxSession *session;
  guint64 written_serial;
  guint timer;
  Writing *writing;
  gboolean is_failing;
};

G_DEFINE_FINAL_TYPE(SxDraft, sx_draft, G_TYPE_OBJECT)

static gboolean take_lock(SxDraft *self) {
  if (self->lock >= 0)
    return TRUE;
  g_autofree char *folder = g_path_get_dirname(self->lock_path);
  g_mkdir_with_parents(folder, 0700);
  self->lock = g_open(self->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (self->lock >= 0 && flock(self->lock, LOCK_EX | LOCK_NB) != 0) {
    g_close(self->lock, NULL);
    self->lock = -1;
  }
  return self->lock >= 0;
}

static void release_lock(SxDraft *self) {
  if (self->lock >= 0)
    g_close(self->lock, NULL);
  self->lock = -1;
}

static gpointer write_document(gpointer data) {
  Writing *writing = data;
  sx_document_save(writing->document, writing->file, &writing->task, &writing->error);
  writing->finished = TRUE;
  return NULL;
}

static void start_writing(SxDraft *self) {
  /* If this fails so will the document, which gives the better message. */
  if (take_lock(self)) {
    GFile *origin = sx_session_get_file(self->session);
    g_autofree char *uri = origin ? g_file_get_uri(origin) : g_strdup("");
    g_file_set_contents_full(self->lock_path, uri, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  }
  self->written_serial = sx_session_get_serial(self->session);
  self->writing = g_new0(Writing, 1);
  self->writing->document = sx_shared_ref(sx_session_get_document(self->session));
  self->writing->file = self->file;
  self->writing->thread = g_thread_new("draft", write_document, self->writing);
}

static void finish_writing(SxDraft *self) {
  g_autofree Writing *writing = g_steal_pointer(&self->writing);
  if (!writing)
    return;
  g_thread_join(writing->thread);
  sx_shared_unref(writing->document);
  g_autoptr(GError) error = writing->error;
  if (error)
    self->written_serial = 0;
  if (sx_task_is_cancelled(&writing->task))
    return;
  if (error && !self->is_failing)
    g_signal_emit_by_name(self, "failed", error->message);
  self->is_failing = error != NULL;
}

static void stop(SxDraft *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  if (self->writing)
    sx_task_cancel(&self->writing->task);
  finish_writing(self);
}

static void delete_files(SxDraft *self) {
  stop(self);
  self->written_serial = 0;
  if (self->lock < 0)
    return;
  g_file_delete(self->file, NULL, NULL);
  g_remove(self->lock_path);
  release_lock(self);
}

static gboolean is_behind(SxDraft *self) {
  return self->session && sx_session_is_modified(self->session) &&
         self->written_serial != sx_session_get_serial(self->session);
}

/* Ticks for as long as there is work, so that unbroken editing is written too. */
static gboolean on_timer(gpointer data) {
  SxDraft *self = data;
  if (self->writing && !self->writing->finished)
    return G_SOURCE_CONTINUE;
  finish_writing(self);
  if (is_behind(self)) {
    start_writing(self);
    return G_SOURCE_CONTINUE;
  }
  self->timer = 0;
  return G_SOURCE_REMOVE;
}

static void on_session_changed(SxDraft *self) {
  if (!sx_session_is_modified(self->session))
    delete_files(self);
  else if (!self->timer && is_behind(self))
    self->timer = g_timeout_add(DELAY_MS, on_timer, self);
}

static void sx_draft_finalize(GObject *object) {
  SxDraft *self = SX_DRAFT(object);
  stop(self);
  release_lock(self);
  g_free(self->lock_path);
  g_clear_object(&self->file);
  g_clear_object(&self->origin);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(sx_draft_parent_class)->finalize(object);
}

static void sx_draft_class_init(SxDraftClass *class) {
  G_OBJECT_CLASS(class)->finalize = sx_draft_finalize;
  g_signal_new("failed", SX_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
}

static void sx_draft_init(SxDraft *self) {
  self->lock = -1;
}

static SxDraft *new_named(const char *folder, const char *name) {
  SxDraft *self = g_object_new(SX_TYPE_DRAFT, NULL);
  g_autofree char *stem = g_build_filename(folder, name, NULL);
  g_autofree char *path = g_strconcat(stem, DOCUMENT_SUFFIX, NULL);
  self->lock_path = g_strconcat(stem, ".lock", NULL);
  self->file = g_file_new_for_path(path);
  return self;
}

SxDraft *sx_draft_new(const char *folder) {
  g_autofree char *name = g_uuid_string_random();
  return new_named(folder, name);
}

GPtrArray *sx_draft_claim_abandoned(const char *folder) {
  GPtrArray *drafts = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
    if (!g_str_has_suffix(entry, DOCUMENT_SUFFIX))
      continue;
    g_autofree char *name = g_strndup(entry, strlen(entry) - strlen(DOCUMENT_SUFFIX));
    g_autoptr(SxDraft) draft = new_named(folder, name);
    if (!take_lock(draft))
      continue;
    g_autofree char *uri = NULL;
    if (g_file_get_contents(draft->lock_path, &uri, NULL, NULL) && *uri)
      draft->origin = g_file_new_for_uri(uri);
    g_ptr_array_add(drafts, g_steal_pointer(&draft));
  }
  return drafts;
}

GFile *sx_draft_get_file(SxDraft *self) {
  return self->file;
}

GFile *sx_draft_get_origin(SxDraft *self) {
  return self->origin;
}

void sx_draft_follow(SxDraft *self, SxSession *session) {
  g_set_object(&self->session, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  on_session_changed(self);
}

void sx_draft_flush(SxDraft *self) {
  finish_writing(self);
  if (is_behind(self))
    start_writing(self);
  finish_writing(self);
}

void sx_draft_discard(SxDraft *self) {
  if (self->session)
    g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_object(&self->session);
  delete_files(self);
}

char *sx_draft_set_aside(SxDraft *self) {
  const char *path = g_file_peek_path(self->file);
  char *aside = g_strconcat(path, ".damaged", NULL);
  if (g_rename(path, aside) == 0)
    sx_draft_discard(self);
  return aside;
}
